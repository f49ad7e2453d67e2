from recorded import SGF_HEAD
from web.limits import JSON, packed, trials


def test_every_limit_holds_and_no_sooner(client):
    for trial in trials():
        reply = client.post(trial.path, content=trial.content(), headers=JSON)
        assert reply.status_code == trial.status, (trial.name, trial.path, reply.text[:200])
        assert trial.says in reply.text, (trial.name, trial.path)


def test_a_study_that_outgrows_its_file_can_be_exported(client):
    sgf = f"{SGF_HEAD}SZ[19]" + f"(;B[a1]C[{'a' * 180}])" * 10_000 + ")\n"
    study = packed(**client.post("/api/study/open", content=sgf).json()["study"])
    assert len(study) > 2_000_000
    assert client.post("/api/study/export", content=study, headers=JSON).json()["sgf"] == sgf


def test_large_requests_wait_for_room_and_small_ones_do_not(client, monkeypatch):
    def status(size):
        return client.post("/api/hex/view", content=b"{}".ljust(size), headers=JSON).status_code

    monkeypatch.setattr(client.app.state, "large_bytes_in_hand", 15_900_000)
    assert [status(size) for size in (100_001, 100_000, 100_000, 2)] == [503, 200, 200, 200]
