"""The official A2A SDK's side of the card tests. Works in the current folder."""

import datetime
import json
import sys
from pathlib import Path

import jwt
from a2a.client.card_resolver import parse_agent_card
from a2a.types import AgentCard
from a2a.utils.signing import create_signature_verifier
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from google.protobuf.json_format import Parse


def keys():
    """Writes a new key of each kind, in each format."""
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    for alg, key in {
        "ES256": ec.generate_private_key(ec.SECP256R1()),
        "RS256": rsa.generate_private_key(65537, 2048),
        "EdDSA": ed25519.Ed25519PrivateKey.generate(),
    }.items():
        public = key.public_key()
        name = x509.Name.from_rfc4514_string("CN=example.com")
        day = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
        certificate = x509.CertificateBuilder(name, name, public, 1, day, day).sign(
            key, None if alg == "EdDSA" else hashes.SHA256()
        )
        files = {
            "pkcs8": key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain),
            "jwk": jwt.get_algorithm_by_name(alg).to_jwk(key).encode(),
            "spki": public.public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo),
            "crt": certificate.public_bytes(pem),
        }
        if alg != "EdDSA":
            traditional = serialization.PrivateFormat.TraditionalOpenSSL
            files["old"] = key.private_bytes(pem, traditional, plain)
        for extension, content in files.items():
            Path(f"{alg}.{extension}").write_bytes(content)


def verify():
    published = jwt.PyJWKSet.from_json(Path("jwks.json").read_text())
    verifier = create_signature_verifier(lambda kid, _jku: published[kid], ["ES256", "RS256", "EdDSA"])
    for path in sorted(Path().glob("*.signed")):
        verifier(parse_agent_card(json.loads(path.read_bytes())))
        print(path)


def parse():
    for path in sorted(Path().glob("*.strict")):
        strict = Parse(path.read_bytes(), AgentCard())
        compat = parse_agent_card(json.loads(path.with_suffix(".compat").read_bytes()))
        assert strict.skills and compat == strict, path
        print(path)


{"keys": keys, "verify": verify, "parse": parse}[sys.argv[1]]()
