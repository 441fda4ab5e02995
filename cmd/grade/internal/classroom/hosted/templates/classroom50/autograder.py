"""Classroom 50 runs this in the student's checkout, for each submission."""

@IF NETWORK@import os
@IF RACE@import shutil
import subprocess
import sys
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
grade = here / "grade"
grade.chmod(0o755)
# The whole job has 15 minutes.
flags = "--time 12m --format github --format classroom50=result.json @FLAGS@".split()
done = subprocess.run([grade, "autograde", "folder", ".", "--course", here / "course", *flags], check=False)

# 1 is a mark like any other; the rest means that grading failed.
sys.exit(0 if done.returncode in (0, 1) else 2)
