"""Classroom 50 runs this in the student's checkout, for each submission."""

import lzma
import os
import re
@IF RACE@import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

here = Path(__file__).resolve().parent

# The runner would publish these if the student had committed them.
for name in ("result.json", "release-body.md"):
    Path(name).unlink(missing_ok=True)

@IF RACE@# The race detector needs a C compiler.
@IF RACE@if not shutil.which("gcc"):
@IF RACE@    subprocess.run("sudo apt-get update && sudo apt-get install -y gcc libc6-dev", shell=True, check=False)
@IF RACE@
@IF NETWORK@# Namespaces give a submission its own network. GitHub's machine lasts for this job only.
@IF NETWORK@if os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted":
@IF NETWORK@    subprocess.run("sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0".split(), check=False)
@IF NETWORK@

def make_relative(instruction):
    """Undo what grade setup did to a CALL or a LEAQ, to make it compress better."""
    offset = int.from_bytes(instruction[2], "big") - instruction.start(2)
    return instruction[1] + (offset % 2**32).to_bytes(4, "little")


# The executable comes in compressed parts, because a bundle may be only 10 MB.
image = b"".join(lzma.decompress(part.read_bytes()) for part in sorted(here.glob("grade.*.lzma")))
code, data = image[:@CODE_SIZE@], image[@CODE_SIZE@:]
code = re.sub(rb"(?s)(\xe8|[\x48\x4c]\x8d[\x05\x0d\x15\x1d\x25\x2d\x35\x3d])(....)", make_relative, code)

# The folder is removed when this script ends.
scratch = tempfile.TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP"))
grade = Path(scratch.name) / "grade"
grade.write_bytes(code + data)
grade.chmod(0o755)

# The whole job has 15 minutes.
flags = "--time 12m --format github --format classroom50=result.json @FLAGS@".split()
done = subprocess.run([grade, "autograde", "folder", ".", "--course", here / "course", *flags], check=False)

# 1 is a mark like any other; the rest means that grading failed.
sys.exit(0 if done.returncode in (0, 1) else 2)
