"""For mypy --strict, which also reports a mistake that it fails to find."""

from pathlib import Path

import memssa

result = memssa.optimize(Path("input.mlir"), remarks=True)
count: int = result.counts["DeadWrite"]
roles: list[str] = [cause.role for cause in result.remarks[0].causes]
access = result.module.functions[0].accesses[0]
clobber: memssa.Access | None = access.clobber

memssa.optimize(3)  # type: ignore[arg-type]
access.location.line  # type: ignore[union-attr]
