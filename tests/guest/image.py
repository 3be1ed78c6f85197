"""Builds the guest's disk: Debian with the installer's packages and files, and the app."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

USER = "pi"
PARENT_CODE = "4071"
FAMILY = f"/home/{USER}/.local/share/board-game-companion"
_APP = "/opt/board-game-companion/current"
# What Pi OS Lite has from the start, and a kernel.
_SYSTEM = "systemd-sysv udev dbus libpam-systemd login passwd mount kmod linux-image-amd64 tiny-initramfs"
# Slow on an emulated processor, and of no use to the test.
_CHORES = """
    ldconfig systemd-hwdb-update systemd-journal-catalog-update systemd-sysusers systemd-update-done
    systemd-binfmt serial-getty@ttyS0 e2scrub_reap sys-fs-fuse-connections.mount sys-kernel-config.mount
    sys-kernel-debug.mount sys-kernel-tracing.mount dev-hugepages.mount dev-mqueue.mount
"""
_UNUSED = (
    "/usr/share/doc/*",
    "/usr/share/man/*",
    "/usr/share/locale/*",
    *(
        f"*/modules/*/kernel/{part}/*"
        for part in [
            "net",
            "drivers/net",
            "drivers/media",
            "drivers/infiniband",
            "drivers/gpu/drm/amd",
        ]
    ),
)


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def build(project, release, folder):
    """Leaves `disk`, `kernel` and `initrd` in `folder`."""
    root = folder / "root"
    install_system(project, release, root)
    install_app(project, release, root)
    install_files(project, root)
    pack(root, folder)
    shutil.rmtree(root)


def install_system(project, release, root):
    from_debian = (project / "install/packages.txt").read_text().partition("# From Raspberry Pi")[0]
    packages = [*_SYSTEM.split(), *re.findall(r"^[a-z]\S*", from_debian, re.MULTILINE)]
    packages += ["systemd-zram-generator"] if release == "trixie" else []
    run(
        "mmdebstrap",
        "--quiet",
        "--variant=essential",
        f"--include={','.join(packages)}",
        "--dpkgopt=force-unsafe-io",
        *(f"--dpkgopt=path-exclude={pattern}" for pattern in _UNUSED),
        "--aptopt=Acquire::Check-Valid-Until false",
        "--aptopt=Acquire::Retries 3",
        release,
        root,
    )
    run("chroot", root, "useradd", "--create-home", "--groups=video,render,input,audio", USER)


def install_app(project, release, root):
    run("chroot", root, "/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", _APP)
    app = root / _APP[1:]
    (library,) = app.glob("lib/python*/site-packages")
    run(
        *(sys.executable, "-m", "pip", "install", "-qq", "--no-compile", "--root-user-action=ignore"),
        *("--no-warn-conflicts", "--only-binary=:all:", f"--target={library}"),
        f"--python-version={library.parent.name.removeprefix('python')}",
        f"--constraint={project}/constraints/{release}.txt",
        project,
    )
    script = (library / "bin/companion").read_text().partition("\n")[2]
    put(app / "bin/companion", f"#!{_APP}/bin/python\n{script}")
    run("chroot", root, f"{_APP}/bin/python", "-m", "compileall", "-qq", "-x", "/tests/|/docutils/", _APP)


def install_files(project, root):
    """Each file goes where the installer's own table says."""
    installer = (project / "install/pi.sh").read_text()
    installer = installer.replace("]=$unit", "]=$root/etc/systemd/system/companion.service")
    for name, path in re.findall(r"^ +\[([\w.-]+)\]=\$root/(\S+)$", installer, re.MULTILINE):
        put(root / path, (project / "install" / name).read_text().replace("@USER@", USER))
    shutil.copytree(Path(__file__).with_name("overlay"), root, dirs_exist_ok=True)
    # On a loaded host the screen would dim between two touches.
    put(root / FAMILY[1:] / "settings.toml", f'format = 1\nidle_minutes = 0\nparent_code = "{PARENT_CODE}"\n')
    run("chroot", root, "chown", "-R", f"{USER}:", f"/home/{USER}")
    run("chroot", root, "systemctl", "--quiet", "enable", "companion.service", "agent.service")
    run("chroot", root, "systemctl", "--quiet", "set-default", "multi-user.target")
    run("chroot", root, "systemctl", "--quiet", "mask", *_CHORES.split())
    for timer in root.glob("etc/systemd/system/timers.target.wants/*"):
        timer.unlink()


def pack(root, folder):
    (kernel,) = root.glob("boot/vmlinuz-*")
    modules = "--include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4"
    version = kernel.name.removeprefix("vmlinuz-")
    run("chroot", root, "mktirfs", "-o", "/initrd", "-m", "no", "-M", "no", modules, version)
    shutil.move(root / "initrd", folder / "initrd")
    shutil.copy(kernel, folder / "kernel")
    run("mkfs.ext4", "-q", "-d", root, folder / "disk", "3G")


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755 if text.startswith("#!") else 0o644)
