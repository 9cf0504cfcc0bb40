// A wrong transformation: every `scf.if` becomes its else branch.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    %ifs = transform.structured.match ops{["scf.if"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.foreach %ifs : !transform.any_op {
    ^bb0(%if: !transform.any_op):
      transform.scf.take_assumed_branch %if take_else_branch
          : (!transform.any_op) -> ()
    }
    transform.yield
  }
}
