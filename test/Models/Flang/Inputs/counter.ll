; Counts accesses in units of four bytes, and reports them when the program ends.

@accesses = internal global i64 0
@format = private constant [6 x i8] c"%lld\0A\00"
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }]
                     [{ i32, ptr, ptr } { i32 65535, ptr @report, ptr null }]

declare i32 @dprintf(i32, ptr, ...)

define void @countBytes(i64 %bytes) {
  %rounded = add i64 %bytes, 3
  %units = lshr i64 %rounded, 2
  atomicrmw add ptr @accesses, i64 %units monotonic
  ret void
}

define internal void @report() {
  %total = load i64, ptr @accesses
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @format, i64 %total)
  ret void
}
