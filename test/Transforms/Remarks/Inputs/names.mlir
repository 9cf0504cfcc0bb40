func.func private @"callee\"}; \\l <b>&lt;\0A\FF"(memref<i32>)

func.func @"a\"b\\c\0Ad{e|f}<g>: h #i\FF\C3\A9\\N&amp;\00 \\"(%m: memref<i32>, %a: i32) {
  memref.store %a, %m[] : memref<i32> loc("x\"\\\0A{y}<z>: #\FF.c":1:2)
  call @"callee\"}; \\l <b>&lt;\0A\FF"(%m) : (memref<i32>) -> () loc("\0A--- !Passed":3:4)
  memref.store %a, %m[] : memref<i32> loc(callsite("f"("a,b.c":5:6) at "main.c":7:8))
  "my.\"\\n\0A: #\FE"() : () -> () loc(unknown)
  memref.store %a, %m[] : memref<i32> loc(fused["- [x]":9:10 to :12, "y":1:1])
  memref.store %a, %m[] : memref<i32> loc(unknown)
  return
}
