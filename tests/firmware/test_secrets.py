"""Check on an emulated core that secrets decide no branch or address, meet no division or
compiler runtime routine, and leave nothing on the stack."""

import argparse
import random
import re
import struct
import sys

from machine import Machine

ORDERS = (
    2**254 - 131528281291764213006042413802501683931,
    2**254 + 56904135270672826811114353017034461895,
)
SCHEMES = ("jq255e", "jq255s", "do255e", "do255s")
SCHEME_CALLS = ("generate", "import", "sign", "exchange")
OTHER_CALLS = (
    "exchange_encoded",
    "substitute",
    "scalar_arithmetic",
    "multiply_generator",
    "hash",
    "multiply",
    "encode",
    "decode",
)
PLANTED = {
    "planted_branch": "code_trace",
    "planted_address": "data_trace",
    "planted_residue": "leftover stack",
    "planted_division": "a division or runtime routine",
}
# Whatever the compiler's library defines, but for its names for memcpy and memset.
RUNTIME = re.compile(r"__(?!aeabi_mem)|\.")


def secrets(order, count):
    """A random one, the extremes, then more random ones."""
    rng = random.Random(order)
    drawn = [rng.randrange(1, order) for _ in range(count)]
    return [drawn[0], 1, order - 1, 2**253, *drawn[1:]][:count]


def problems(machine, calls, values):
    seen = {}
    for value in values:
        machine.uc.mem_write(machine.objects["secret"], value.to_bytes(32, "little"))
        for call in calls:
            if value == values[0]:  # the others must then run the same instructions
                run = machine.measure(call)
                status = run["return"]
                if run["divides"] or any(map(RUNTIME.match, run["profile"])):
                    yield call, "a division or runtime routine"
            else:
                status = machine.run(call, recorded=True)
            if status != 0:
                yield call, f"status {status}"
            observed = machine.traces() | {"leftover stack": machine.stack()}
            for what, observation in observed.items():
                if seen.setdefault((call, what), observation) != observation:
                    yield call, what


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cpu", choices=("m0plus", "m4"))
    parser.add_argument("elf")
    parser.add_argument("secrets", type=int, help="for each scheme; a third as many for the rest")
    args = parser.parse_args()
    machine = Machine(args.elf, args.cpu)

    caught = set(problems(machine, PLANTED, (1, 2)))
    failures = [f"missed {fault}" for fault in set(PLANTED.items()) - caught]
    for index, scheme in enumerate(SCHEMES):
        machine.uc.mem_write(machine.objects["scheme_index"], struct.pack("<I", index))
        assert machine.run("setup") == 0
        values = secrets(ORDERS[index % 2], args.secrets)
        found = set(problems(machine, SCHEME_CALLS, values))
        found |= set(
            problems(machine, ("import", *OTHER_CALLS), values[: max(2, len(values) // 3)])
        )
        failures += [f"{scheme} {call} is given away by: {what}" for call, what in sorted(found)]
    print("\n".join(failures) or f"{args.secrets} secrets a scheme look alike")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
