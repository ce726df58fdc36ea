"""Numba's kernels as one WebAssembly module: `python -m lucie.site.build.kernels FILE`.

It needs a process of its own: see `compiling.py`. Each kernel is exported under its full name, and
takes one address: of four words for its results, and then its arguments, a word each. It gives the
number of results, or -1 if it failed.
"""

import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from lucie import solver
from lucie.coach.puzzles import generating
from lucie.coach.winnable import grades
from lucie.rules import GAMES
from lucie.site.build.webassembly import made_loadable

_TRIPLE = "wasm32-unknown-emscripten"  # the one for which LLVM makes code that runs at any address
_FEATURES = "+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"
_RESULTS = 4


def compiled() -> bytes:
    for game in GAMES.values():
        solver.warm_up(game)
        grades.warm_up(game)
    generating.warm_up(GAMES["lucie"])
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(opt=3, reloc="pic", features=_FEATURES)
    first, *others = (_module(name, kernel, machine) for name, kernel in _kernels())
    for other in others:
        first.link_in(other)
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(first, builder)
    return made_loadable(machine.emit_object(first))


def _kernels() -> Iterator[tuple[str, Any]]:
    """Those that Python has called."""
    for module_name, module in sorted(sys.modules.items()):
        for value in vars(module).values() if module_name.startswith("lucie.solver.") else ():
            is_own = getattr(value, "__module__", None) == module_name
            if is_own and getattr(value, "targetoptions", {}).get("nogil") and value.signatures:
                yield f"{module_name}.{value.__name__}", value


def _module(name: str, kernel: Any, machine: Any) -> Any:
    [(signature, overload)] = kernel.overloads.items()
    code, symbol = kernel.inspect_llvm(signature), overload.fndesc.mangled_name
    code = re.sub(r"(?m)^target (datalayout|triple) .*", "", code)
    # Python owns every buffer, so counting references can do nothing.
    counting = r"(?ms)^define [^\n]*@(NRT_incref|NRT_decref)\(.*?^}"
    code = re.sub(counting, r"define internal void @\1(ptr %p) {\n  ret void\n}", code)
    # These are addresses in this process. If one is still used in the end, it is refused.
    code = re.sub(r"(?m)^(@numba\.dynamic\.globals\S*) = .*", r"\1 = external global ptr", code)
    # Or a loop may become a call to the C library, which is not there.
    code = re.sub(r"(?m)^(define .*\)(?: \w+)*(?: #\d+)?) \{$", r'\1 "no-builtins" {', code)
    kinds = [str(each.type) for each in llvm.parse_assembly(code).get_function(symbol).arguments]
    results = getattr(overload.signature.return_type, "count", 1)
    module = llvm.parse_assembly(code + _entry(name, symbol, kinds[2:], results))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"  # so that CPython's way in is dropped
    return module


def _entry(name: str, symbol: str, kinds: list[str], results: int) -> str:
    loads = "".join(
        f"  %at{index} = getelementptr i64, ptr %call, i32 {_RESULTS + index}\n"
        f"  %word{index} = load {kind}, ptr %at{index}\n"
        for index, kind in enumerate(kinds)
    )
    arguments = ", ".join(f"{kind} %word{index}" for index, kind in enumerate(kinds))
    return f"""
define i32 @"{name}"(ptr %call) "wasm-export-name"="{name}" "no-builtins" {{
  %fault = alloca ptr
{loads}  %status = call i32 @{symbol}(ptr %call, ptr %fault, {arguments})
  %failed = icmp ne i32 %status, 0
  %count = select i1 %failed, i32 -1, i32 {results}
  ret i32 %count
}}
"""


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Cannot cache")  # as it must be: cached code has no source
    Path(sys.argv[1]).write_bytes(compiled())
