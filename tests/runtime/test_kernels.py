import os
import subprocess
import sys

CALLEE = "from sixsides.runtime.kernels import kernel\n@kernel\ndef answer():\n    return {}\n"
CALLER = """\
from sixsides.runtime.kernels import kernel
from sixsides_callee import answer
@kernel
def ask():
    return answer()
"""


def spoil_the_machine_code(content):
    """The code follows the header of its object file, and the file can still be unpickled."""
    code = content.find(b"\x7fELF") + 64
    return content[:code] + bytes(64) + content[code + 64 :]


def test_the_cache_is_outside_the_install_and_notices_a_changed_callee_or_damage(tmp_path):
    install, cache = tmp_path / "install", tmp_path / "cache"
    install.mkdir()
    (install / "caller.py").write_text(CALLER)

    def answer_hits_and_notices(answer):
        (install / "sixsides_callee.py").write_text(CALLEE.format(answer))
        script = "from caller import ask; print(ask(), len(ask.stats.cache_hits))"
        environment = {**os.environ, "SIXSIDES_CACHE": str(cache)}
        command = [sys.executable, "-B", "-c", script]
        done = subprocess.run(command, cwd=install, env=environment, text=True, capture_output=True)
        return [*done.stdout.split(), done.stderr.count("Compiling")]

    assert answer_hits_and_notices(1) == ["1", "0", 1]
    assert answer_hits_and_notices(1) == ["1", "1", 0]
    assert answer_hits_and_notices(2) == ["2", "0", 1]
    assert {path.name for path in install.iterdir()} == {"caller.py", "sixsides_callee.py"}
    for damage in (lambda content: content[:40], spoil_the_machine_code):
        for file in cache.rglob("*.kernel"):
            file.write_bytes(damage(file.read_bytes()))
        assert answer_hits_and_notices(2) == ["2", "0", 1]
        assert answer_hits_and_notices(2) == ["2", "1", 0]
