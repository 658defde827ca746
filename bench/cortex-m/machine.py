# SPDX-License-Identifier: Apache-2.0
"""An emulated core that runs the functions of a bare-metal program and measures them."""

import bisect
import ctypes
import hashlib
import mmap
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import capstone
from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from timing import V6M_WIDE, V7M_NARROW, Insn, describe, m0plus_cycles, m4_cycles
from unicorn import Uc, UcError
from unicorn import arm_const as arm
from unicorn import unicorn_const as const

PAGE = 0x1000
STACK_BASE, STACK_TOP = 0x3FF30000, 0x3FF40000
EXIT = STACK_TOP + PAGE  # functions return here; unmapped pages guard the stack
PAINT = b"\xa5"
DATA_ABORT = 4  # how the emulated M0 reports an unaligned access
MAX_INSTRUCTIONS = 2_000_000_000
MAX_BLOCKS, MAX_ROUTES = 1 << 24, 1 << 14  # in one measured call
TRANSLATION_BYTES = 1 << 25  # forget_code() clears them all, and the default is a gigabyte
RECORDER = ctypes.CDLL(str(Path(sys.prefix) / "recorder.so"))


class Fault(Exception):
    """The program did something the real core, or the calling convention, forbids."""


class Recording(ctypes.Structure):
    """See recorder.c."""

    _fields_: ClassVar = [
        ("blocks", ctypes.POINTER(ctypes.c_uint64)),
        ("stacks", ctypes.POINTER(ctypes.c_uint32)),
        ("unaligned", ctypes.POINTER(ctypes.c_uint64)),
        ("data_trace", ctypes.c_uint64),
        *((name, ctypes.c_uint32) for name in ("capacity", "block_count", "unaligned_count")),
        *((name, ctypes.c_int) for name in ("sp", "pc", "cpsr")),
    ]


class Tally(ctypes.Structure):
    """A `route` of recorder.c."""

    _fields_: ClassVar = [
        *((name, ctypes.c_uint64) for name in ("before", "block", "after")),
        *((name, ctypes.c_uint32) for name in ("times", "lowest_sp")),
    ]


class Registers:
    """Named registers that pass to or from Unicorn in one call, as its wrappers are slow."""

    def __init__(self, values: dict[str, int], number: Callable[[str], int]) -> None:
        count = len(values)
        self.names = list(values)
        self.values = (ctypes.c_uint32 * count)(*values.values())
        numbers = map(number, values)
        places = (ctypes.addressof(self.values) + 4 * index for index in range(count))
        self.batch = (ctypes.c_int * count)(*numbers), (ctypes.c_void_p * count)(*places), count

    def write(self, uc: Any) -> None:
        RECORDER.uc_reg_write_batch(uc._uch, *self.batch)

    def read(self, uc: Any) -> dict[str, int]:
        RECORDER.uc_reg_read_batch(uc._uch, *self.batch)
        return dict(zip(self.names, self.values, strict=True))


@dataclass(eq=False)
class Block:
    """A straight run of instructions, decoded once."""

    insns: list[Insn]
    dip: int  # how far below its entry value the block takes SP


Route = tuple[int, int, int]  # a block between its neighbours, or 0 for none, as recorded


class Machine:
    """One core, "m0plus" or "m4", with a program loaded.

    `limit` is the most instructions in a call. Without one the emulator is several times faster,
    and only a recorded call is sure to end.
    """

    # These, new_core() and register() are what a subclass for another architecture replaces.
    ELF_MACHINE = "EM_ARM"
    THUMB_BIT = 1
    RESULT = "r0"
    PRESERVED = {f"r{n}": 0xC0DE0000 + n - 4 for n in range(4, 12)} | {"sp": STACK_TOP}
    AT_ENTRY = PRESERVED | dict.fromkeys(("r0", "r1", "r2", "r3", "r12"), 0) | {"lr": EXIT | 1}
    SCRATCH = ("r1", "r2", "r3", "r12", "cpsr", *(f"s{n}" for n in range(16)))

    @staticmethod
    def register(name: str) -> int:
        return int(getattr(arm, f"UC_ARM_REG_{name.upper()}"))

    def new_core(self) -> None:
        self.uc: Any = Uc(const.UC_ARCH_ARM, const.UC_MODE_THUMB)
        self.control(const.UC_CTL_TCG_BUFFER_SIZE, TRANSLATION_BYTES)
        self.uc.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M0 if self.m0 else arm.UC_CPU_ARM_CORTEX_M4)

    def __init__(
        self,
        path: str | Path,
        cpu: str,
        limit: int | None = MAX_INSTRUCTIONS,
        data_trace: bool = True,
    ) -> None:
        self.m0, self.limit = cpu == "m0plus", limit
        self.watches_data = data_trace or not self.m0  # the M4's unaligned accesses cost cycles
        self.rule = m0plus_cycles if self.m0 else m4_cycles
        self.new_core()
        self.uc.hook_add(const.UC_HOOK_INTR, self.on_exception)
        self.decoder = capstone.Cs(
            capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
        )
        self.decoder.detail = True
        self.blocks: dict[int, Block] = {}
        self.costs: dict[Route, Counter[str]] = {}
        with open(path, "rb") as file:
            self.load(ELFFile(file))

        memory = [mmap.mmap(-1, 8 * MAX_BLOCKS) for _ in range(3)]
        types = (ctypes.c_uint64, ctypes.c_uint32, ctypes.c_uint64)
        buffers = [ctypes.pointer(t.from_buffer(m)) for t, m in zip(types, memory, strict=True)]
        self.log = Recording(
            *buffers,
            capacity=MAX_BLOCKS,
            sp=self.register("sp"),
            pc=self.register("pc"),
            cpsr=self.register("cpsr") if cpu == "m4" else 0,
        )
        self.hooks: list[ctypes.c_size_t] = []
        self.tallies = (Tally * MAX_ROUTES)()
        self.at_entry = Registers(self.AT_ENTRY, self.register)
        self.at_return = Registers(self.PRESERVED | {self.RESULT: 0, "pc": 0}, self.register)
        self.returned: set[str] = set()  # the functions that were seen to preserve the registers

    def load(self, elf: Any) -> None:
        table = elf.get_section_by_name(".symtab")
        if elf["e_machine"] != self.ELF_MACHINE or elf["e_type"] != "ET_EXEC" or table is None:
            raise ELFError("not a linked 32-bit Arm executable with symbols")
        segments = [s for s in elf.iter_segments() if s["p_type"] == "PT_LOAD" and s["p_memsz"]]
        rights = {EXIT: const.UC_PROT_READ | const.UC_PROT_EXEC}
        for segment in segments:
            start, flags = segment["p_vaddr"], segment["p_flags"]
            for page in range(start & -PAGE, start + segment["p_memsz"], PAGE):
                rights[page] = (
                    rights.get(page, const.UC_PROT_READ)
                    | (const.UC_PROT_WRITE if flags & 2 else 0)
                    | (const.UC_PROT_EXEC if flags & 1 else 0)
                )
        for page in sorted(rights):  # one mapping per run of pages with equal rights
            if rights.get(page - PAGE) != rights[page]:
                end = page
                while rights.get(end) == rights[page]:
                    end += PAGE
                self.uc.mem_map(page, end - page, rights[page])
        self.uc.mem_map(
            STACK_BASE, STACK_TOP - STACK_BASE, const.UC_PROT_READ | const.UC_PROT_WRITE
        )
        for segment in segments:
            self.uc.mem_write(segment["p_vaddr"], segment.data())
        self.objects: dict[str, int] = {
            s.name: s["st_value"]
            for s in table.iter_symbols()
            if s["st_info"]["type"] == "STT_OBJECT"
        }
        found = [s for s in table.iter_symbols() if s["st_info"]["type"] == "STT_FUNC"]
        self.entries: dict[str, int] = {s.name: s["st_value"] & ~1 for s in found}
        self.exported = {s.name for s in found if s["st_info"]["bind"] == "STB_GLOBAL"}
        self.names: dict[int, str] = {s["st_value"] & ~1: s.name for s in found}
        self.starts = sorted(self.names)

    def symbol(self, address: int) -> str:
        index = bisect.bisect_right(self.starts, address)
        return self.names[self.starts[index - 1]] if index else "?"

    def fault(self, what: str, pc: int) -> Fault:
        return Fault(f"{what} (pc {pc:#x}, in {self.symbol(pc)})")

    def on_exception(self, uc: Any, number: int, _data: Any) -> None:
        what = "unaligned access" if number == DATA_ABORT else f"processor exception {number}"
        raise self.fault(what, uc.reg_read(self.register("pc")))

    def add_hook(self, kind: int, callback: Any) -> ctypes.c_size_t:
        """Install a function of recorder.c, at every address."""
        hook, everywhere = ctypes.c_size_t(), (ctypes.c_uint64(1), ctypes.c_uint64(0))
        RECORDER.uc_hook_add(
            self.uc._uch, ctypes.byref(hook), kind, callback, ctypes.byref(self.log), *everywhere
        )
        return hook

    def record(self, enabled: bool) -> None:
        """Install or remove the recorder's hooks. Translated code has them built in."""
        if enabled == bool(self.hooks):
            return
        while self.hooks:
            RECORDER.uc_hook_del(self.uc._uch, self.hooks.pop())
        accesses = const.UC_HOOK_MEM_READ | const.UC_HOOK_MEM_WRITE
        wanted = [(const.UC_HOOK_BLOCK, RECORDER.on_block)]
        wanted += [(accesses, RECORDER.on_access)] * self.watches_data
        for kind, callback in wanted * enabled:
            self.hooks.append(self.add_hook(kind, callback))
        self.forget_code()

    def control(self, kind: int, *arguments: int) -> None:
        """Unicorn's uc_ctl, for which its own wrappers are missing or fail in 2.1.1."""
        request = kind | len(arguments) << 26 | const.UC_CTL_IO_WRITE << 30
        if error := RECORDER.uc_ctl(self.uc._uch, request, *arguments):
            raise UcError(error)

    def forget_code(self) -> None:
        """Drop Unicorn's translations."""
        self.control(const.UC_CTL_TB_FLUSH)

    def block(self, recorded: int) -> Block:
        if recorded in self.blocks:
            return self.blocks[recorded]
        address, size = divmod(recorded, 1 << 32)
        code = bytes(self.uc.mem_read(address, size))
        insns = [describe(raw) for raw in self.decoder.disasm(code, address)]
        depth = dip = 0
        for insn in insns:
            legal = insn.name in V6M_WIDE if insn.size == 4 else insn.name not in V7M_NARROW
            if self.m0 and not legal:
                raise self.fault(f"{insn.size * 8}-bit {insn.name} is not ARMv6-M", insn.address)
            depth -= insn.sp_change or 0
            dip = max(dip, depth)
        decoded = sum(insn.size for insn in insns)
        if decoded != size or not insns:
            raise self.fault("undefined instruction", address + decoded)
        self.blocks[recorded] = Block(insns, dip)
        return self.blocks[recorded]

    def cost(self, route: Route) -> Counter[str]:
        """Cycles per symbol of the middle block, given the blocks on either side."""
        if route not in self.costs:
            before, middle, after = route
            insns = self.block(middle).insns
            first = self.block(before).insns[-1] if before else None
            last = self.block(after).insns[0] if after else None
            steps = zip([first, *insns[:-1]], insns, [*insns[1:], last], strict=True)
            total = self.costs[route] = Counter()
            for insn, cycles in zip(insns, self.rule(steps), strict=True):
                total[self.symbol(insn.address)] += cycles
        return self.costs[route]

    def stack(self) -> bytes:
        """What the last call left on the stack, from its deepest write upwards."""
        return bytes(self.uc.mem_read(STACK_BASE, STACK_TOP - STACK_BASE).lstrip(PAINT))

    def scratch_registers(self) -> dict[str, int]:
        """What the last call left in the registers that it need not preserve, but for r0."""
        return Registers(dict.fromkeys(self.SCRATCH, 0), self.register).read(self.uc)

    def run(self, name: str, recorded: bool = False) -> int:
        """Run one function to its return, and give its result."""
        uc = self.uc
        self.record(recorded)
        self.log.block_count = self.log.unaligned_count = self.log.data_trace = 0
        uc.mem_write(STACK_BASE, PAINT * (STACK_TOP - STACK_BASE))
        self.at_entry.write(uc)
        # Counting also keeps the PC exact, which the M4 needs for charging an unaligned access.
        limit = self.limit or (MAX_INSTRUCTIONS if recorded and not self.m0 else None)
        try:
            uc.emu_start(self.entries[name] | self.THUMB_BIT, EXIT, count=limit + 1 if limit else 0)
        except UcError as error:
            raise self.fault(str(error), uc.reg_read(self.register("pc"))) from None
        registers = self.at_return.read(uc)
        if registers["pc"] != EXIT:
            limits = f"{limit} instructions and " * bool(limit) + f"{MAX_BLOCKS} measured branches"
            raise self.fault(f"no return within {limits}", registers["pc"])
        for label, value in self.PRESERVED.items():
            if registers[label] != value:
                raise Fault(f"{label} was not preserved")
        self.returned.add(name)
        return ctypes.c_int32(registers[self.RESULT]).value

    def run_interrupted(self, name: str) -> int:
        """The same, with the stack below SP overwritten before every instruction."""
        hook = self.add_hook(const.UC_HOOK_CODE, RECORDER.interrupt)
        self.forget_code()
        try:
            return self.run(name)
        finally:
            RECORDER.uc_hook_del(self.uc._uch, hook)
            self.forget_code()

    def unaligned_cycles(self, executed: set[int]) -> Counter[str]:
        cycles: Counter[str] = Counter()
        accesses = Counter(self.log.unaligned[: self.log.unaligned_count])
        insns = {i.address: i for b in executed for i in self.block(b).insns} if accesses else {}
        for recorded, count in accesses.items():
            pc, extra = divmod(recorded, 1 << 32)
            if self.m0 or insns[pc].kind == "multi" or insns[pc].name[0] == "v":
                raise self.fault("unaligned access", pc)
            cycles[self.symbol(pc)] += count * extra
        return cycles

    def traces(self) -> dict[str, str]:
        """Digests of the addresses in the last recorded run."""
        code = ctypes.string_at(self.log.blocks, 8 * self.log.block_count)
        return {
            "code_trace": hashlib.sha256(code).hexdigest()[:16],
            "data_trace": f"{self.log.data_trace:016x}",
        }

    def measure(self, name: str) -> dict[str, Any]:
        """Run one function and report on it."""
        result = self.run(name, recorded=True)
        log = self.log
        count = log.block_count - (log.blocks[log.block_count - 1] >> 32 == EXIT)
        tallies = self.tallies[
            : RECORDER.count_routes(self.tallies, MAX_ROUTES, ctypes.byref(log), count)
        ]
        if not tallies:
            raise Fault(f"more than {MAX_ROUTES} distinct branches")
        lowest = min(tally.lowest_sp - self.block(tally.block).dip for tally in tallies)

        cycles = self.unaligned_cycles({tally.block for tally in tallies})
        calls: Counter[str] = Counter()
        instructions = divides = 0
        for tally in tallies:
            route, times = (tally.before, tally.block, tally.after), tally.times
            insns = self.block(tally.block).insns
            cycles.update({symbol: n * times for symbol, n in self.cost(route).items()})
            instructions += times * len(insns)
            divides += times * sum(insn.name in ("udiv", "sdiv") for insn in insns)
            calls[self.symbol(insns[0].address)] += times * (insns[0].address in self.names)
        return {
            "function": name,
            "cycles": sum(cycles.values()),
            "instructions": instructions,
            "stack": max(len(self.stack()), STACK_TOP - lowest),
            "divides": divides,
            "return": result,
            **self.traces(),
            "profile": {s: {"cycles": n, "calls": calls[s]} for s, n in cycles.most_common()},
        }
