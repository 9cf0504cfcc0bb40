// RUN: %check-dse %s

// Functions of the C and C++ libraries, known by name and signature.

llvm.func @opaque()
llvm.func @use(!llvm.ptr)
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @_Znwm(i64) -> !llvm.ptr
llvm.func @_ZdlPv(!llvm.ptr)
llvm.func @memcpy(!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr
llvm.func @__memset_chk(!llvm.ptr, i32, i64, i64) -> !llvm.ptr
llvm.func @explicit_bzero(!llvm.ptr, i64)
llvm.func @memcmp(!llvm.ptr, !llvm.ptr, i64) -> i32
llvm.func @strnlen(!llvm.ptr, i64) -> i64
llvm.func @strchr(!llvm.ptr, i32) -> !llvm.ptr
llvm.func @strcpy(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @strncpy(!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
llvm.func @strcat(!llvm.ptr, !llvm.ptr) -> !llvm.ptr

llvm.func @remove_before_free(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @free(%p) {expect.live} : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_in_leaked_memory(%n: i64, %x: i32) {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_in_returned_memory(%n: i64, %x: i32) -> !llvm.ptr {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_before_realloc(%n: i64, %x: i32) -> !llvm.ptr {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %read = llvm.call @realloc(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.return %read : !llvm.ptr
}

llvm.func @remove_between_new_and_delete(%n: i64, %x: i32) {
  %p = llvm.call @_Znwm(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @_ZdlPv(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @copy_reads_and_writes_its_length(%p: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %0 = llvm.call @memcpy(%p, %t, %n) {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @remove_fill_of_local(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %0 = llvm.call @memset(%t, %x, %n) {expect.dead} : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @keep_read_through_result(%x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %same = llvm.call @memset(%t, %y, %n) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.load %same : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @checked_fill_overwrites_and_stays(%limit: i64, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  %0 = llvm.call @__memset_chk(%t, %y, %n, %limit) {expect.live} : (!llvm.ptr, i32, i64, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @keep_wipe() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%t) : (!llvm.ptr) -> ()
  llvm.call @explicit_bzero(%t, %n) {expect.live} : (!llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func internal @wipe(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(4 : i64) : i64
  llvm.call @explicit_bzero(%p, %n) : (!llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_wrapped_wipe() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @wipe(%t) {expect.live} : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @comparison_reads_its_length(%p: !llvm.ptr, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  %read = llvm.call @memcmp(%p, %t, %n) : (!llvm.ptr, !llvm.ptr, i64) -> i32
  llvm.return %read : i32
}

llvm.func @search_reads_onward_under_any_limit(%x: i32) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %max = llvm.mlir.constant(-1 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %at8 = llvm.getelementptr inbounds %t[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %at8 {expect.live} : i32, !llvm.ptr
  %read = llvm.call @strnlen(%at4, %max) : (!llvm.ptr, i64) -> i64
  llvm.return %read : i64
}

llvm.func @keep_read_through_found_pointer(%x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %found = llvm.call @strchr(%t, %y) : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.load %found : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_under_string_of_unknown_length(%q: !llvm.ptr, %p: !llvm.ptr {llvm.noalias}, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %0 = llvm.call @strcpy(%p, %q) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  llvm.return
}

llvm.func @remove_under_padded_string(%p: !llvm.ptr, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %y, %t : i32, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %0 = llvm.call @strncpy(%p, %t, %n) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @keep_read_by_append(%q: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %0 = llvm.call @strcat(%t, %q) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  llvm.call @use(%t) : (!llvm.ptr) -> ()
  llvm.return
}
