"""The example firmware in QEMU, with keys and certificates made by the openssl program."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from port import BUILD
from shell import PROJECT, ScratchTest, command, free_port, openssl, serving

CORE = os.environ["PORT_CORE"]
BOARD = {"cortex-m0plus": "microbit", "cortex-m4": "mps2-an386"}[CORE]
PROVISIONED, SLOT = 0x20000, 0x21000


def emulate(example, image, flash, serial="none"):
    """Gives the exit status and what the firmware printed."""
    argv = [PROJECT / "tests/firmware/board/run", BOARD, BUILD / f"{example}-{CORE}" / image]
    for address, contents in flash.items():
        Path(f"{address}.bin").write_bytes(contents)
        argv += ["-device", f"loader,file={address}.bin,addr={address},force-raw=on"]
    argv += ["-serial", serial]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=60, check=False)
    return done.returncode, re.sub(r"qemu-system-arm: warning: .*\n", "", done.stderr)


def new_vendor_key():
    openssl("genpkey -algorithm jq255e -out vendor.key")
    return openssl("pkey -in vendor.key -pubout -outform DER")[-32:]


class SecureBoot(ScratchTest):
    REFUSED = (1, "loader: bad signature\n")

    def setUp(self):
        super().setUp()
        self.key = new_vendor_key()
        image = (BUILD / f"secure-boot-{CORE}/application.bin").read_bytes()
        Path("image").write_bytes(image)
        self.slot = image + openssl("pkeyutl -sign -rawin -inkey vendor.key -in image")

    def boot(self, key, slot):
        return emulate("secure-boot", "loader.elf", {PROVISIONED: key, SLOT: slot})

    def test_signed_image_runs(self):
        self.assertEqual(self.boot(self.key, self.slot), (0, "application: running\n"))

    def test_one_flipped_bit(self):
        # The vectors, the code, the last byte of padding, and both parts of the signature.
        for offset in (0, 100, -49, -48, -20):
            altered = bytearray(self.slot)
            altered[offset] ^= 1
            self.assertEqual(self.boot(self.key, altered), self.REFUSED, offset)

    def test_other_keys(self):
        self.assertEqual(self.boot(new_vendor_key(), self.slot), self.REFUSED)
        for blank in (b"\x00", b"\xff"):
            self.assertEqual(self.boot(blank * 32, self.slot), (1, "loader: no valid vendor key\n"))


def new_authority():
    openssl(
        "req -x509 -newkey jq255e -noenc -subj /CN=CA -keyout ca.key -out ca.crt"
        " -addext basicConstraints=critical,CA:TRUE"
    )
    return openssl("x509 -in ca.crt -outform DER")


class TlsClient(ScratchTest):
    def connect(self, trusted, server_name="localhost"):
        openssl(
            f"req -x509 -newkey jq255e -noenc -subj /CN={server_name} -CA ca.crt -CAkey ca.key"
            " -addext basicConstraints=critical,CA:FALSE -keyout server.key -out server.crt"
        )
        number = free_port()
        options = "-groups jq255e -cert server.crt -key server.key -rev -keylogfile secrets"
        with serving(command(f"s_server -accept 127.0.0.1:{number} {options}"), number, {}):
            serial = f"tcp:127.0.0.1:{number},nodelay=on"
            return emulate("tls-client", "client.elf", {PROVISIONED: trusted}, serial)

    def test_connects_with_fresh_randomness(self):
        trusted = new_authority()
        for _ in range(2):
            status, output = self.connect(trusted)
            self.assertEqual(status, 0, output)
            self.assertIn("server: draob eht morf olleh\n", output)
            self.assertGreater(int(re.search(r"spare bytes of RAM: (\d+)", output)[1]), 128)
        print(output)
        client_randoms = re.findall(r"EXPORTER_SECRET (\w+)", Path("secrets").read_text())
        self.assertEqual(len(set(client_randoms)), 2)

    def test_refuses_another_authority_of_the_same_name(self):
        trusted = new_authority()
        new_authority()
        refusal = "server refused, X.509 flags 0x8\nerror -0x2700\n"
        self.assertEqual(self.connect(trusted), (1, refusal))

    def test_refuses_another_host(self):
        refusal = "server refused, X.509 flags 0x4\nerror -0x2700\n"
        self.assertEqual(self.connect(new_authority(), "elsewhere"), (1, refusal))


if __name__ == "__main__":
    unittest.main()
