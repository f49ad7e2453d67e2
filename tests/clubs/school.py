"""A club with its organiser and members, through the API."""

from online.people import Person


class School:
    def __init__(self, client, *names):
        self.client = client
        made = Person(client).post("/api/clubs", name="Class 5", organiser="Ms Lee")
        self.teacher, self.path = Person(client, token=made["token"]), f"/api/clubs/{made['id']}"
        self.pupils = [self.enter(self.view["code"], name) for name in names]

    @property
    def view(self):
        return self.teacher.get(self.path)

    def enter(self, code, name=""):
        entry = Person(self.client).post("/api/clubs/enter", code=code, name=name)
        pupil = Person(self.client, token=entry["token"])
        pupil.id = entry["member"]["id"]
        return pupil

    def code_of(self, pupil):
        return self.teacher.get(f"{self.path}/members/{pupil.id}/link")["link"].split("=")[-1]

    def do(self, route, **body):
        return self.teacher.post(f"{self.path}/{route}", **body)

    def tournament(self, query=""):
        return self.teacher.get(f"{self.path}/tournaments/1{query}")

    def let_red_win(self):
        by_id = {pupil.id: pupil for pupil in self.pupils}
        for board in self.tournament()["boards"]:
            if not board["outcome"]:
                by_id[board["blue"]].post(f"/games/{board['game_id']}/resign")
