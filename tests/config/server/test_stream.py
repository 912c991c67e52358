import asyncio
from uuid import uuid4

from config.server import stream
from games.live import events
from games.live.subscriptions import Subscription


class Transport(list):
    async def send_bytes(self, data):
        self.append(data)


async def opened():
    one, sent = stream.Stream(Subscription(uuid4(), uuid4(), 0)), Transport()
    task = asyncio.create_task(one.run(sent, asyncio.Future(), events.READY))
    await asyncio.sleep(0)
    return one, sent, task


def test_hints_about_one_match_are_merged():
    async def run():
        (one, sent, task), match_id = await opened(), uuid4()
        for version in (1, 2):
            one.send(events.match(match_id, version), about=match_id)
            one.send(events.INBOX)
        one.close()
        await task
        assert sent == [events.READY, events.match(match_id, 2) + events.INBOX]

    asyncio.run(run())


def test_a_stream_ends_before_a_stalled_reader_can_cost_much():
    async def run():
        one, sent, task = await opened()
        for version in range(10_000):
            one.send(events.match(match_id := uuid4(), version), about=match_id)
            await asyncio.sleep(0)
        assert task.done()
        assert stream.MOST_BYTES <= sum(map(len, sent)) < stream.MOST_BYTES + 1000

    asyncio.run(run())
