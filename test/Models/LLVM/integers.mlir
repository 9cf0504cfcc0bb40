// RUN: %check-dse %s

// Indices that are equal, or bounded, by their arithmetic.

llvm.func @remove_at_equal_index(%p: !llvm.ptr, %i: i64, %x: i32, %y: i32) {
  %two = llvm.mlir.constant(2 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %shifted = llvm.shl %i, %two : i64
  %scaled = llvm.mul %four, %i : i64
  %more = llvm.add %scaled, %two : i64
  %less = llvm.sub %more, %two : i64
  %a = llvm.getelementptr %p[%shifted] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr %p[%less] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_after_exact_add(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.add %i, %one overflow<nsw> : i32
  %a = llvm.getelementptr %p[%next] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<1 x i32>
  llvm.store %x, %a {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_wrapping_add(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.add %i, %one overflow<nuw> : i32
  %a = llvm.getelementptr %p[%next] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<1 x i32>
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_after_disjoint_or(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.or disjoint %i, %one : i32
  %a = llvm.getelementptr %p[%next] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<1 x i32>
  llvm.store %x, %a {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_plain_or(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.or %i, %one : i32
  %a = llvm.getelementptr %p[%next] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<1 x i32>
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @bounded_by_and(%i: i64, %byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bound = llvm.mlir.constant(255 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<512 x i8> : (i32) -> !llvm.ptr
  %last = llvm.getelementptr inbounds %t[255] : (!llvm.ptr) -> !llvm.ptr, i8
  %beyond = llvm.getelementptr inbounds %t[256] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %last {expect.live} : i8, !llvm.ptr
  llvm.store %byte, %beyond {expect.dead} : i8, !llvm.ptr
  %index = llvm.and %i, %bound : i64
  %element = llvm.getelementptr inbounds %t[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %read = llvm.load %element : !llvm.ptr -> i8
  llvm.return %read : i8
}

llvm.func @bounded_by_remainder(%i: i64, %byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bound = llvm.mlir.constant(256 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<512 x i8> : (i32) -> !llvm.ptr
  %last = llvm.getelementptr inbounds %t[255] : (!llvm.ptr) -> !llvm.ptr, i8
  %beyond = llvm.getelementptr inbounds %t[256] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %last {expect.live} : i8, !llvm.ptr
  llvm.store %byte, %beyond {expect.dead} : i8, !llvm.ptr
  %index = llvm.urem %i, %bound : i64
  %element = llvm.getelementptr inbounds %t[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %read = llvm.load %element : !llvm.ptr -> i8
  llvm.return %read : i8
}

llvm.func @bounded_by_shift(%i: i64, %byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bound = llvm.mlir.constant(56 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<512 x i8> : (i32) -> !llvm.ptr
  %last = llvm.getelementptr inbounds %t[255] : (!llvm.ptr) -> !llvm.ptr, i8
  %beyond = llvm.getelementptr inbounds %t[256] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %last {expect.live} : i8, !llvm.ptr
  llvm.store %byte, %beyond {expect.dead} : i8, !llvm.ptr
  %index = llvm.lshr %i, %bound : i64
  %element = llvm.getelementptr inbounds %t[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %read = llvm.load %element : !llvm.ptr -> i8
  llvm.return %read : i8
}

llvm.func @bounded_by_minimum(%i: i64, %byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bound = llvm.mlir.constant(255 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<512 x i8> : (i32) -> !llvm.ptr
  %last = llvm.getelementptr inbounds %t[255] : (!llvm.ptr) -> !llvm.ptr, i8
  %beyond = llvm.getelementptr inbounds %t[256] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %last {expect.live} : i8, !llvm.ptr
  llvm.store %byte, %beyond {expect.dead} : i8, !llvm.ptr
  %index = llvm.intr.umin(%i, %bound) : (i64, i64) -> i64
  %element = llvm.getelementptr inbounds %t[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %read = llvm.load %element : !llvm.ptr -> i8
  llvm.return %read : i8
}

llvm.func @bounded_by_extension(%i: i8, %byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<512 x i8> : (i32) -> !llvm.ptr
  %last = llvm.getelementptr inbounds %t[255] : (!llvm.ptr) -> !llvm.ptr, i8
  %beyond = llvm.getelementptr inbounds %t[256] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %last {expect.live} : i8, !llvm.ptr
  llvm.store %byte, %beyond {expect.dead} : i8, !llvm.ptr
  %index = llvm.zext %i : i8 to i64
  %element = llvm.getelementptr inbounds %t[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %read = llvm.load %element : !llvm.ptr -> i8
  llvm.return %read : i8
}

llvm.func @remove_at_equal_extension(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %signed = llvm.sext %i : i32 to i64
  %unsigned = llvm.zext nneg %i : i32 to i64
  %a = llvm.getelementptr %p[%signed] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%unsigned] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %a {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_at_other_extension(%p: !llvm.ptr, %i: i32, %x: i32, %y: i32) {
  %signed = llvm.sext %i : i32 to i64
  %unsigned = llvm.zext %i : i32 to i64
  %a = llvm.getelementptr %p[%signed] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%unsigned] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @truncation(%p: !llvm.ptr, %i: i64, %x: i32, %y: i32) {
  %exact = llvm.trunc %i overflow<nsw> : i64 to i32
  %low = llvm.trunc %i : i64 to i32
  %a = llvm.getelementptr %p[%exact] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[%low] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %c = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %a {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %b {expect.live} : i32, !llvm.ptr
  llvm.store %y, %c : i32, !llvm.ptr
  llvm.return
}
