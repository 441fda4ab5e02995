"""Classroom 50 runs this in the student's checkout, for each submission."""

import subprocess
import sys
from pathlib import Path

here = Path(__file__).resolve().parent

# The runner would publish these if the student had committed them.
for name in ("result.json", "release-body.md"):
    Path(name).unlink(missing_ok=True)

grade = here / "grade"
grade.chmod(0o755)
# The whole job has 15 minutes.
flags = "--time 12m --format github --format classroom50=result.json @FLAGS@".split()
done = subprocess.run([grade, "autograde", "folder", ".", "--course", here / "course", *flags], check=False)

# 1 is a mark like any other; the rest means that grading failed.
sys.exit(0 if done.returncode in (0, 1) else 2)
