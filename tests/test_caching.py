"""What is kept between runs is never stale."""

from shipctl.caching import CacheFile


def test_the_cache_keeps_only_what_is_whole_and_current(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path))
    CacheFile("rules", b"source").write(b"machine\ncode")
    assert CacheFile("rules", b"source").read() == b"machine\ncode"
    assert CacheFile("rules", b"changed source").read() is None
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert CacheFile("rules", b"source").read() is None


def test_one_file_cannot_pass_for_another(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path))
    for game in ("one", "other"):
        CacheFile(game).write(game.encode())
    one, other = sorted(tmp_path.iterdir())
    other.write_bytes(one.read_bytes())
    assert (CacheFile("one").read(), CacheFile("other").read()) == (b"one", None)
