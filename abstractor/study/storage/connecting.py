"""Recognising a study's file without touching it, and connecting to it with or without a passphrase."""

import hashlib
import secrets
import unicodedata
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import cast
from urllib.parse import quote

import sqlcipher3

from abstractor.study.storage.file_errors import (
    NeedsPassphrase,
    NewerStudy,
    NotAStudy,
    StorageFailed,
    WrongPassphrase,
    damaged,
    storage_errors,
)
from abstractor.study.storage.rewriting import put_back_former
from abstractor.study.storage.schema import APPLICATION_ID, FORMAT_VERSION, upgrade_script

# SQLCipher leaves only its salt readable. Ours begins with a signature, and a number for the cipher's settings.
_SIGNATURE = b"ABSR"
_CIPHER_VERSION = 1
_SALT_BYTES = 16
_PAGE_BYTES = 4096
_ROUNDS = 256_000  # SQLCipher 4's own, so that its tools open a study with the passphrase


def new_key(passphrase: str | None) -> str:
    """A key is in SQLCipher's notation, and empty for a study with no passphrase."""
    start = _SIGNATURE + bytes([_CIPHER_VERSION])
    return _key(passphrase, start + secrets.token_bytes(_SALT_BYTES - len(start))) if passphrase else ""


def key_of(path: Path, passphrase: str | None) -> str:
    """Empty for a study that has no passphrase, whichever is given."""
    return recognise(path, passphrase)[0]


def recognise(path: Path, passphrase: str | None) -> tuple[str, int]:
    """Its key and format. Refuses all but a study that this version can open."""
    header = read_header(path)
    if header.startswith(_SIGNATURE) and len(header) > _SALT_BYTES:
        if header[len(_SIGNATURE)] > _CIPHER_VERSION:
            raise _newer(path)
        if not passphrase:
            raise NeedsPassphrase(f"{path.name} has a passphrase.")
        key = _key(passphrase, header[:_SALT_BYTES])
        application, version = _encrypted_stamp(path, key)
    elif header.startswith(b"SQLite format 3\0"):
        key, application, version = "", int.from_bytes(header[68:72]), int.from_bytes(header[60:64])
    else:
        key, application, version = "", 0, 0
    if application != APPLICATION_ID or version < 1:
        raise NotAStudy(f"{path.name} is not an Abstractor study. To read a report, add it to a study.")
    if version > FORMAT_VERSION:
        raise _newer(path)
    return key, version


def is_key_of(key: str, path: Path) -> bool:
    """Told by the salt, with which a key ends and a file begins."""
    return key.endswith(f"{read_header(path)[:_SALT_BYTES].hex()}'")


def is_encrypted(path: Path) -> bool:
    return read_header(path).startswith(_SIGNATURE)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def read_header(path: Path) -> bytes:
    put_back_former(path)
    # As plain bytes, because SQLite may write to a file that it merely opens, to finish a journal.
    try:
        with path.open("rb") as file:
            return file.read(100)
    except PermissionError as error:
        raise StorageFailed(f"{path.name} cannot be opened: you may not read it. Ask its owner for access.") from error
    except OSError as error:
        raise StorageFailed(f"{path.name} cannot be opened: {error.strerror}. Check that it is still there.") from error


def address(path: Path, untouched: bool = False) -> str:
    """Never creates the file. `untouched` takes no lock and writes nothing, but sees a save that is half done."""
    # With every slash escaped, SQLite does not take the server of a Windows share for the address's host.
    return f"file:{quote(bytes(path.absolute()), safe='')}?{'mode=ro&immutable=1' if untouched else 'mode=rw'}"


def connect(where: str, key: str = "") -> Connection:
    connection = sqlcipher3.connect(where, timeout=2, isolation_level=None, check_same_thread=False, uri=True)
    connection.execute("PRAGMA cipher_log_level = NONE")
    if key:
        connection.execute(f'PRAGMA key = "{key}"')
    connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON")
    return cast(Connection, connection)


def format_of(db: Connection, schema: str = "main") -> int:
    return int(db.execute(f"PRAGMA {schema}.user_version").fetchone()[0])


def _key(passphrase: str, salt: bytes) -> str:
    typed = unicodedata.normalize("NFC", passphrase)  # systems differ in how they type an accent
    secret = hashlib.pbkdf2_hmac("sha512", typed.encode(errors="surrogatepass"), salt, _ROUNDS, 32)
    return f"x'{secret.hex()}{salt.hex()}'"


def _encrypted_stamp(path: Path, key: str) -> tuple[int, int]:
    if path.stat().st_size < _PAGE_BYTES:
        raise damaged(path)
    with storage_errors(path), closing(connect(address(path, untouched=True), key)) as db:
        db.execute("PRAGMA writable_schema = ON")  # lets pass a length that a killed save has left wrong
        try:
            return db.execute("PRAGMA application_id").fetchone()[0], format_of(db)
        except sqlcipher3.DatabaseError as error:
            if error.sqlite_errorname != "SQLITE_NOTADB":
                raise
            raise WrongPassphrase(f"That is not the passphrase of {path.name}. Check Caps Lock.") from None


def _newer(path: Path) -> NewerStudy:
    return NewerStudy(f"{path.name} was saved by a newer Abstractor. Update Abstractor to open it.")


def cipher_version() -> str:
    """Found by making a study's tables in memory, which also tries that."""
    with closing(connect(":memory:")) as db:
        db.executescript(upgrade_script(0))
        return str(db.execute("PRAGMA cipher_version").fetchone()[0].split()[0])
