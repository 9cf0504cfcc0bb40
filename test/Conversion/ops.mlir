// RUN: dse-opt %s --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s
// RUN: dse-opt %s --convert-memfx-to-llvm \
// RUN:   | mlir-opt --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s

// CHECK: @counter = internal global [8 x i8] zeroinitializer, align 16
memfx.global "private" @counter 8
// CHECK: @table = constant [4 x i16] [i16 1, i16 2, i16 3, i16 4], align 2
memfx.global constant @table 8 align 2 init(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>)
// CHECK: @elsewhere = external global [8 x i8], align 1
memfx.global "private" external @elsewhere 8

// CHECK-LABEL: define void @objects(i64 %0)
func.func @objects(%n: index) {
  // CHECK: alloca i8, i64 8, align 16
  %a = memfx.alloca 8
  // CHECK: [[SIZE:%.*]] = mul i64 %0, 4
  // CHECK: [[B:%.*]] = alloca i8, i64 [[SIZE]], align 4
  // CHECK: memset{{.*}}(ptr [[B]], i8 0, i64 [[SIZE]], i1 false)
  %b = memfx.alloca zeroed %n * 4 align 4
  // CHECK: [[C:%.*]] = call ptr @malloc(i64 %0)
  %c = memfx.alloc %n
  // CHECK: call ptr @calloc(i64 1, i64 24)
  %d = memfx.alloc zeroed 24
  // CHECK: [[E:%.*]] = call ptr @aligned_alloc(i64 64, i64 128)
  // CHECK: [[FAILED:%.*]] = icmp eq ptr [[E]], null
  // CHECK: [[BYTES:%.*]] = select i1 [[FAILED]], i64 0, i64 100
  // CHECK: memset{{.*}}(ptr [[E]], i8 0, i64 [[BYTES]], i1 false)
  %e = memfx.alloc zeroed 100 align 64
  // CHECK: call void @free(ptr [[C]])
  memfx.free %c
  return
}

// CHECK-LABEL: define void @accesses(ptr %0, ptr %1)
func.func @accesses(%p: !memfx.ptr, %q: !memfx.ptr) {
  // CHECK: [[R:%.*]] = getelementptr i8, ptr %0, i64 -8
  %r = memfx.offset %p, -8
  // CHECK: [[X:%.*]] = load i64, ptr [[R]], align 1
  %x = memfx.load %r : i64
  // CHECK: load atomic volatile ptr, ptr %0 acquire, align 8
  %y = memfx.load volatile atomic acquire %p align 8 : !memfx.ptr
  // CHECK: store atomic i64 [[X]], ptr %1 seq_cst, align 8
  memfx.store atomic seq_cst %x, %q align 8 : i64
  // CHECK: memmove{{.*}}(ptr %1, ptr %0, i64 8, i1 false)
  memfx.copy %p to %q, 8
  // CHECK: memcpy{{.*}}(ptr %1, ptr %0, i64 8, i1 true)
  memfx.copy volatile disjoint %p to %q, 8
  // CHECK: fence acq_rel
  memfx.fence acq_rel
  return
}

llvm.func fastcc @fast(!llvm.ptr) -> i32

// CHECK-LABEL: define i32 @calling_convention(ptr %0)
// CHECK: call fastcc i32 @fast(ptr %0)
func.func @calling_convention(%p: !memfx.ptr) -> i32 {
  %raw = memfx.to_llvm %p
  %result = memfx.call @fast(%raw) : (!llvm.ptr) -> i32
  return %result : i32
}
