from contextlib import closing

import pytest

from sixsides.collection.collection import Collection
from sixsides.store.connecting import locate
from sixsides.store.store import Store


@pytest.fixture
def collection(database_url):
    with closing(Store(locate(database_url))) as store:
        yield Collection(store)
