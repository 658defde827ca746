"""Checks the armv7em kernels against Python's integers, on an emulated Cortex-M4.

Usage: armv7em_kernels.py ELF, where ELF holds the back end's assembly and no data.
"""

import struct
import unittest

import kernel_cases as cases
from kernel_cases import FIRST, SECOND, machine
from machine import STACK_TOP


class CurveTests(cases.CurveTests):
    batch_routine = "half_batch"
    batch_sign = 1
    other_kernels = ("fe_normalize", "xu_double")

    def test_normalize(self):
        for a in self.values():
            self.assertLess(self.field("fe_normalize", a, 0, a), self.q)

    def test_xu_double(self):
        for k in self.xu_multiples() * 6:
            self.check_xu("xu_double", k, 2 * k)


class CurveETests(CurveTests, cases.OnCurveE, unittest.TestCase):
    pass


class CurveSTests(CurveTests, cases.OnCurveS, unittest.TestCase):
    pass


class SharedTests(cases.SharedTests, unittest.TestCase):
    def scan_call(self, width, rows):
        return f"dodd_armv7em_scan_{width}x{rows}", FIRST

    def blake2s_compress(self, block, lower, counter, last):
        """The small profile's kernel stands alone; the other is handed the C code's constants."""
        if "dodd_armv7em_blake2s" in machine.entries:
            machine.uc.mem_write(SECOND, lower)
            machine.uc.mem_write(FIRST, block)
            machine.call("dodd_armv7em_blake2s", FIRST, SECOND, SECOND + 32)
        else:
            machine.uc.mem_write(FIRST + 1, block)
            machine.uc.mem_write(STACK_TOP, struct.pack("<I", last))
            machine.call("dodd_blake2s_compress_armv7em", FIRST + 1, counter, 0)


if __name__ == "__main__":
    cases.main("m4", "armv7em")
