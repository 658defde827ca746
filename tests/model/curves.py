"""The two double-odd groups on Python integers. Plain and slow, and in no way constant time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple


class Point(NamedTuple):
    """The point (e / z, u / z) of the quartic; t / z is the square of its second coordinate."""

    e: int
    z: int
    u: int
    t: int


NEUTRAL = Point(1, 1, 0, 0)


class Curve(ABC):
    """The curve y^2 = x (x^2 + a x + b) modulo q, as the quartic e^2 = B u^4 + A u^2 + 1."""

    name: str
    q: int
    r: int
    a: int
    b: int
    A: int
    B: int
    generator: Point

    @abstractmethod
    def root_candidate(self, x: int) -> int:
        """A square root of x, if x has one."""

    @abstractmethod
    def map_to_dual(self, f: int) -> tuple[int, int]:
        """A point of y^2 = x^3 + A x^2 + B x. It stands for the neutral if y = 0."""

    def divide(self, x: int, y: int) -> int:
        return x * pow(y, -1, self.q) % self.q

    def sqrt(self, x: int) -> int | None:
        """The even root, or None."""
        root = self.root_candidate(x) % self.q
        if (root * root - x) % self.q != 0:
            return None
        return self.q - root if root % 2 else root

    def is_square(self, x: int) -> bool:
        return self.sqrt(x) is not None

    def point(self, e: int, u: int) -> Point:
        assert (self.B * u**4 + self.A * u**2 + 1 - e**2) % self.q == 0
        return Point(e % self.q, 1, u % self.q, u * u % self.q)

    def affine(self, p: Point) -> tuple[int, int]:
        return self.divide(p.e, p.z), self.divide(p.u, p.z)

    def negate(self, p: Point) -> Point:
        return p._replace(u=-p.u % self.q)

    def add(self, p1: Point, p2: Point) -> Point:
        q = self.q
        zz, btt, uu = p1.z * p2.z % q, self.B * p1.t * p2.t % q, p1.u * p2.u % q
        h = zz - btt
        v = (p1.e * p2.u + p2.e * p1.u) % q
        e = (zz + btt) * (p1.e * p2.e + self.A * uu) + 2 * self.B * uu * (p1.z * p2.t + p2.z * p1.t)
        return Point(e % q, h * h % q, h * v % q, v * v % q)

    def multiply(self, k: int, p: Point) -> Point:
        total = NEUTRAL
        for bit in f"{k:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, p)
        return total

    @cached_property
    def generator_doublings(self) -> list[Point]:
        points = [self.generator]
        while len(points) < self.r.bit_length():
            points.append(self.add(points[-1], points[-1]))
        return points

    def multiply_generator(self, k: int) -> Point:
        k %= self.r
        total = NEUTRAL
        for position, p in enumerate(self.generator_doublings):
            if k >> position & 1:
                total = self.add(total, p)
        return total

    def map(self, f: int) -> Point:
        x, y = self.map_to_dual(f % self.q)
        if y == 0:
            return NEUTRAL
        t = self.divide(4 * self.b * x * x, y * y)
        e = self.divide(t * t - self.b, t * t + self.a * t + self.b)
        return self.point(e, self.divide(2 * y, x * x - self.B))


class CurveE(Curve):
    name = "255e"
    q = 2**255 - 18651
    r = 2**254 - 131528281291764213006042413802501683931
    a, b = 0, -2
    A, B = 0, 8
    generator = Point(3, 1, 1, 1)

    # (e, u) -> (e, i u) multiplies by mu = m / n, where m^2 + n^2 = r.
    i = 7656063742463026568679823572395325799027601838558345258426535816504372595438
    m = 0x1A509F7A53C2C6E62ACCF9DEC93F6111
    n = 0x7D440C6AFFBB3A930B7A31305466F77E
    mu = m * pow(n, -1, r) % r

    def root_candidate(self, x: int) -> int:
        c = pow(2 * x, (self.q - 5) // 8, self.q)
        return x * c * (2 * x * c * c - 1)

    def map_to_dual(self, f: int) -> tuple[int, int]:
        if f == 0:
            return 0, 0
        x1 = self.divide(4 * f**2 - 7, 4 * f)
        x2 = self.divide(self.i * (4 * f**2 + 7), 4 * f)
        z1 = 64 * f**7 + 176 * f**5 - 308 * f**3 - 343 * f
        z2 = -self.i * (64 * f**7 - 176 * f**5 - 308 * f**3 + 343 * f)
        for x, z, d in (x1, z1, 8 * f**2), (x2, z2, 8 * f**2), (x1 * x2, z1 * z2, 64 * f**4):
            root = self.sqrt(z)
            if root is not None:
                return x, self.divide(root, d)
        raise AssertionError("a product of two non-squares is a square")


class CurveS(Curve):
    name = "255s"
    q = 2**255 - 3957
    r = 2**254 + 56904135270672826811114353017034461895
    a, b = -1, (q + 1) // 2
    A, B = 2, -1
    generator = Point(
        6929650852805837546485348833751579670837850621479164143703164723313568683024, 1, 3, 9
    )

    def root_candidate(self, x: int) -> int:
        return pow(x, (self.q + 1) // 4, self.q)

    def map_to_dual(self, f: int) -> tuple[int, int]:
        d = (1 - f * f) % self.q
        if d == 0:
            return 0, 0
        z = -2 * f**6 + 14 * f**4 - 14 * f**2 + 2
        root = self.sqrt(z)
        if root is not None:
            return self.divide(-2, d), self.divide(root, d * d)
        root = self.sqrt(-z * f * f)
        assert root is not None
        return self.divide(2 * f * f, d), self.divide(-root, d * d)


CURVE_E = CurveE()
CURVE_S = CurveS()
