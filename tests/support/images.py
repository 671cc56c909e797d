"""The project's image, built by buildah from the real Dockerfile with no registry.

Its base is this machine's Python, with the libraries that it loads. Another image has this machine's Postgres.
"""

import os
import re
import subprocess
from pathlib import Path

from gpuledger.postgres import find_binaries
from tests.support.kubelet import AS_ROOT
from tests.support.needs import CHECKOUT, missing, program

LEDGER = "localhost/gpu-ledger:test"
POSTGRES = "localhost/postgres:test"
PYTHON = Path("/usr/bin/python3")
PIP = Path("/usr/lib/python3/dist-packages/pip")
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# What a manylinux wheel may take for granted, beyond what Python itself loads.
FOR_WHEELS = ("libdl.so.2", "libgcc_s.so.1", "libpthread.so.0", "libresolv.so.2", "librt.so.1", "libstdc++.so.6")
FOR_WHEELS += ("libutil.so.1",)
ACCOUNTS = {
    "passwd": "root:x:0:0::/root:/bin/sh\npostgres:x:999:999::/var/lib/postgresql:/bin/sh\n",
    "group": "root:x:0:\npostgres:x:999:\n",
}


def _output(*command):
    done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout.strip()


def _root(folder, programs, others):
    """A root file system with these programs, whatever they load, and the other files and folders."""
    programs = [*programs, *(f"/usr/bin/{name}" for name in ("sh", "sleep", "rm", "mv", "chmod"))]
    libraries = {*re.findall(r"(/\S+) \(0x", _output("ldd", *programs))}
    libc = next(Path(library) for library in libraries if Path(library).name == "libc.so.6")
    for name in ("etc", "home", "root", "tmp", "usr/bin", "usr/lib", "usr/lib64", "usr/local/bin", "usr/sbin"):
        (folder / name).mkdir(parents=True)
    for name in ("bin", "lib", "lib64", "sbin"):
        (folder / name).symlink_to(f"usr/{name}")
    files = {*programs, *libraries, *others, *map(libc.with_name, FOR_WHEELS)}
    _output("cp", "--recursive", "--dereference", "--parents", "--preserve=timestamps", *files, folder)
    for name, text in ACCOUNTS.items():
        (folder / "etc" / name).write_text(text)
    return folder


def build(folder):
    """Writes both images into `folder`, as `docker save` would, and returns their files."""
    binaries = find_binaries().resolve()
    if not (PIP.is_dir() and binaries.is_relative_to("/usr/lib/postgresql")):
        missing("the distribution's python3-pip and postgresql are not both installed")
    buildah = [*AS_ROOT, program("buildah"), f"--root={folder}/storage", f"--runroot={folder}/run"]

    def commit(root, name, *settings):
        container = _output(*buildah, "from", "scratch")
        _output(*buildah, "add", container, root, "/")
        _output(*buildah, "config", *settings, container)
        _output(*buildah, "commit", "--rm", "--disable-compression", container, name)

    try:
        library = Path(_output(PYTHON, "-c", "import os; print(os.path.dirname(os.__file__))"))
        programs = [PYTHON, program("useradd"), *library.glob("lib-dynload/*.so")]
        modules = [path for path in library.iterdir() if not re.match("config-|EXTERNALLY|test$|lib-dyn", path.name)]
        base = _root(folder / "base", programs, [*modules, PIP, CERTIFICATES])
        trust = (f"--env={name}={CERTIFICATES}" for name in ("SSL_CERT_FILE", "PIP_CERT"))
        commit(base, "localhost/base", "--env=PATH=/usr/local/bin:/usr/bin:/usr/sbin", *trust)
        # The checkout's libraries are in uv's cache already. The build's writes to it are thrown away.
        cache = f"--volume={_output(program('uv'), 'cache', 'dir')}:/root/.cache/uv:O"
        options = ("--isolation=chroot", "--pull-never", "--build-arg=BASE=localhost/base", cache)
        _output(*buildah, "build", *options, f"--tag=docker-archive:{folder}/ledger.tar:{LEDGER}", CHECKOUT)

        programs = [binaries / name for name in ("postgres", "initdb", "pg_isready")]
        modules = [binaries.parent / "lib" / f"{name}.so" for name in ("plpgsql", "dict_snowball")]
        shared = [Path("/usr/share/postgresql") / binaries.parent.name, "/usr/share/zoneinfo/UTC"]
        postgres = _root(folder / "postgres", programs, [*modules, *shared])
        settings = (f"--env=PATH={binaries}:/usr/bin", "--stop-signal=SIGINT")
        commit(postgres, f"docker-archive:{folder}/postgres.tar:{POSTGRES}", *settings)
    finally:
        subprocess.run([*buildah, "rm", "--all"], capture_output=True)
        subprocess.run([*buildah, "rmi", "--all", "--force"], capture_output=True)
        _output(*AS_ROOT, "chown", "-R", f"{os.getuid()}:{os.getgid()}", folder)
    return [folder / "ledger.tar", folder / "postgres.tar"]
