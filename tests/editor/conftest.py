import pytest_asyncio
from editor_support import started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def running_editor():
    async with started() as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(running_editor):
    """One server for all tests, since it takes a second to start."""
    running_editor.client.messages.clear()
    yield running_editor
    running_editor.close_all()
    assert not [told for told in running_editor.client.messages if "Error in" in told.message]
