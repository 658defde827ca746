"""Keys, signatures and certificates through the openssl program."""

import os
import re
import unittest
from pathlib import Path

from shell import (
    BOTH,
    PROJECT,
    SAMPLE_CONFIG,
    SCHEMES,
    VERSION,
    ScratchTest,
    command,
    for_each_scheme,
    issue,
    openssl,
    refusal,
    spawn,
)

CA_CONFIG = """[ca]
default_ca = ours
[ours]
database = index
serial = serial
new_certs_dir = .
certificate = root.crt
private_key = root.key
default_md = {digest}
default_days = 1
default_crl_days = 1
policy = policy
[policy]
commonName = supplied
"""


class Keys(ScratchTest):
    def test_ways_to_load(self):
        path = f"-provider-path {os.environ['OPENSSL_MODULES']}"
        for providers, config in (
            ("-provider doubleodd", os.devnull),
            (f"{path} -provider doubleodd -provider default", os.devnull),
            ("", SAMPLE_CONFIG),
        ):
            key = openssl("genpkey -algorithm jq255 -aes256 -pass pass:a", b"", providers, config)
            self.assertIn(b"BEGIN ENCRYPTED PRIVATE KEY", key)
            self.assertIn(b"jq255e", openssl("pkey -passin pass:a -text", key, providers, config))

    def test_listing_shows_the_back_end(self):
        Path("config").write_text(SAMPLE_CONFIG.read_text().replace("# backend", "backend"))
        listing = openssl("list -providers -verbose", providers="", config="config")
        self.assertIn(b"build info: portable", listing)

    def test_usage_error(self):
        self.assertIn("-help", refusal("pkeyutl -no-such-option", providers="-provider doubleodd"))

    @for_each_scheme
    def test_forms(self, scheme):
        key = openssl(f"genpkey -algorithm {scheme}")
        Path("key.der").write_bytes(openssl("pkey -outform DER", key))
        self.assertEqual(openssl("pkey -in key.der -check"), b"Key is valid\n" + key)
        for saved in (b"A note\n\n" + key.replace(b"\n", b"\r\n"), openssl("pkey -text", key)):
            self.assertEqual(openssl("pkey", saved), key)
        for line in ("pkey -aes256", "pkcs8 -topk8"):
            locked = openssl(f"{line} -passout pass:right", key)
            self.assertIn(b"BEGIN ENCRYPTED PRIVATE KEY", locked)
            self.assertEqual(openssl("pkey -passin pass:right", locked), key)
        self.assertIn("Could not", refusal("pkey -passin pass:wrong", locked))

    @for_each_scheme
    def test_signing(self, scheme):
        openssl(f"genpkey -algorithm {scheme} -out key")
        for message in (b"", b"m", bytes(1 << 20)):
            Path("message").write_bytes(message)
            for dgst, pkeyutl in (("", ""), ("-sha256", "-digest sha256")):
                signature = openssl(f"pkeyutl -sign -rawin {pkeyutl} -inkey key", message)
                Path("signature").write_bytes(signature)
                openssl(f"dgst {dgst} -prverify key -signature signature message")
        self.assertIn("failure", refusal("dgst -prverify key -signature signature message"))
        self.assertRegex(refusal("dgst -sha1 -sign key message"), "(?i)cannot be used with sha1")


class Certificates(ScratchTest):
    @for_each_scheme
    def test_identifiers(self, scheme):
        openssl(f"genpkey -algorithm {scheme} -out key")
        for digest, arc in (("", ""), ("-sha256", ".1"), ("-sha384", ".2"), ("-sha512", ".3")):
            openssl(f"req -x509 -key key -subj /CN=self {digest} -out crt")
            openssl("verify -check_ss_sig -CAfile crt crt")
            parsed = openssl("asn1parse -in crt", providers="").decode()
            oid = SCHEMES[scheme]
            self.assertEqual(re.findall(r":(2\.25\.[\d.]+)", parsed), [oid + arc, oid, oid + arc])
            self.assertNotIn("NULL", parsed)
        self.assertIn("has no OID", refusal("req -x509 -key key -subj /CN=self -sha3-512"))

    @for_each_scheme
    def test_mixed_chains(self, scheme):
        for root, middle, leaf in (("P-256", scheme, "ed25519"), (scheme, "ed25519", scheme)):
            issue("root", root, authority=True)
            issue("middle", middle, "root", authority=True)
            issue("leaf", leaf, "middle")
            openssl("verify -auth_level 3 -CAfile root.crt -untrusted middle.crt leaf.crt")
        self.assertIn("match", refusal("x509 -req -in leaf.csr -CA root.crt -CAkey leaf.key"))
        forged = openssl("x509 -in middle.crt -outform DER").replace(b"middle", b"muddle")
        openssl("x509 -inform DER -out forged.crt", forged)
        self.assertIn("signature failure", refusal("verify -CAfile root.crt forged.crt"))

    @for_each_scheme
    def test_revocation(self, scheme):
        issue("root", scheme, authority=True)
        issue("leaf", scheme, "root")
        for digest in ("default", "sha256"):
            Path("config").write_text(CA_CONFIG.format(digest=digest))
            Path("index").write_text("")
            openssl("ca -config config -batch -rand_serial -in leaf.csr -out leaf.crt")
            openssl("ca -config config -revoke leaf.crt")
            openssl("ca -config config -gencrl -out crl")
            verdict = refusal("verify -crl_check -CAfile root.crt -CRLfile crl leaf.crt")
            self.assertIn("certificate revoked", verdict)
        openssl("crl -in crl -CAfile root.crt -noout")
        query = "ocsp -issuer root.crt -cert leaf.crt -no_nonce"
        openssl(f"{query} -index index -CA root.crt -rsigner root.crt -rkey root.key -respout ocsp")
        self.assertIn(b"revoked", openssl(f"{query} -respin ocsp -CAfile root.crt"))

    @for_each_scheme
    def test_pkcs12(self, scheme):
        issue("own", scheme)
        for providers, config in ((BOTH, os.devnull), ("", SAMPLE_CONFIG)):
            export = "pkcs12 -export -keysig -inkey own.key -in own.crt -passout pass:a"
            bundle = openssl(export, b"", providers, config)
            opened = openssl("pkcs12 -passin pass:a -noenc", bundle, providers, config)
            self.assertIn(Path("own.key").read_bytes(), opened)
            self.assertIn(Path("own.crt").read_bytes(), opened)

    @for_each_scheme
    def test_cms(self, scheme):
        issue("own", scheme)
        for options in ("", "-noattr", "-md sha256", "-md sha512 -noattr"):
            sign = f"cms -sign {options} -nodetach -signer own.crt -inkey own.key"
            if VERSION < (3, 2):
                self.assertIn("Error writing", refusal(sign, b"text"))
            else:
                signed = openssl(sign, b"text")
                self.assertEqual(openssl("cms -verify -CAfile own.crt", signed), b"text")

    @unittest.skipIf(VERSION < (3, 2), "OpenSSL cannot sign CMS with a provider's key")
    @for_each_scheme
    def test_cms_refuses_raw_mode(self, scheme):
        issue("own", scheme)
        for options in ("", "-noattr", "-md sha3-256", "-md blake2s256"):
            sign = f"cms -sign {options} -signer own.crt -inkey own.key -keyopt instance:raw"
            self.assertRegex(refusal(sign, b"text"), "excludes the digest|cannot be used with")

    @for_each_scheme
    def test_key_from_a_seed(self, scheme):
        vectors = (PROJECT / "tests/vectors" / f"{scheme}.txt").read_text()
        seed, private_key = re.findall(r"^from_seed (\w+) = ok (\w+)", vectors, re.MULTILINE)[0]
        generate = f"genpkey -algorithm {scheme} -outform DER -pkeyopt hexseed:{seed}"
        self.assertEqual(openssl(generate)[-32:].hex(), private_key)
        self.assertIn("needs a seed of 32 bytes, not 31", refusal(generate[:-2]))

    @unittest.skipIf(VERSION < (3, 4), "pkeyutl has no -encap")
    @for_each_scheme
    def test_encapsulation(self, scheme):
        openssl(f"genpkey -algorithm {scheme} -out key")
        ciphertext = openssl("pkeyutl -encap -inkey key -secret secret")
        self.assertEqual(
            openssl("pkeyutl -decap -inkey key", ciphertext), Path("secret").read_bytes()
        )
        for bad, cause in (ciphertext[:31], "needs 32 bytes, not 31"), (bytes(32), "all zeros"):
            self.assertIn(cause, refusal("pkeyutl -decap -inkey key", bad))

    @for_each_scheme
    def test_cms_encryption(self, scheme):
        issue("own", scheme)
        encrypt = "cms -encrypt -aes-256-gcm -outform DER own.crt"
        if VERSION < (3, 6):
            refusal(encrypt, b"text")
            return
        issue("other", scheme)
        message = openssl(encrypt, b"text")
        self.assertEqual(openssl("cms -decrypt -inform DER -inkey own.key", message), b"text")
        refusal("cms -decrypt -inform DER -inkey other.key", message)
        parsed = openssl("cms -cmsout -print -inform DER", message).decode()
        self.assertRegex(parsed, rf"(?s)kem: *\n +algorithm: {scheme} .*HKDF-SHA256")

    def test_timestamps_cannot_be_signed(self):
        usage = "-addext extendedKeyUsage=critical,timeStamping"
        openssl(f"req -x509 -newkey jq255e -noenc -keyout key -subj /CN=tsa {usage} -out crt")
        settings = "serial=serial\nsigner_digest=sha256\ndefault_policy=1.2.3\ndigests=sha256\n"
        Path("config").write_text(f"[tsa]\n{settings}")
        openssl("ts -query -sha256 -data config -out query")
        reply = "ts -reply -config config -section tsa -queryfile query -signer crt -inkey key"
        done = spawn(command(f"{reply} -text"))
        self.assertIn(b"signing not supported for this key type", done.stderr)
        self.assertNotIn(b"Granted", done.stdout)

    @unittest.skipIf(VERSION < (3, 4), "speed has no -testmode")
    @for_each_scheme
    def test_speed_runs(self, scheme):
        progress = spawn(command(f"speed -testmode {scheme}"))
        self.assertEqual(progress.returncode, 0, progress.stderr)
        for operation in "encaps", "decaps", "signs", "verify":
            self.assertIn(f"Doing {scheme} {operation}", progress.stderr.decode())

    @unittest.skipIf(VERSION != (3, 2), "takes seconds, so for one scheme, where it first works")
    def test_speed(self):
        *_, scheme = SCHEMES
        report = openssl(f"speed -seconds 1 {scheme}").decode()
        for operations in "encaps +decaps", "signs +verify":
            self.assertRegex(report, rf"{operations}.*\n *{scheme}( +[\d.]+s){{3}}")


if __name__ == "__main__":
    unittest.main()
