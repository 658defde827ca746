"""pack_vectors.py OUTPUT FILE...: join vector files for vectors.c, without the records that repeat
an operation hundreds of times."""

import sys
from pathlib import Path

LEFT_OUT = ("#", "chain ", "sign_lengths ", "hash_lengths ", "end ")

with open(sys.argv[1], "w", encoding="ascii") as output:
    for name in sys.argv[2:]:
        lines = Path(name).read_text(encoding="ascii").splitlines()
        scheme, *records = (line for line in lines if line and not line.startswith(LEFT_OUT))
        output.write("\n".join([scheme, *records, f"end {len(records)}\n\0"]))
