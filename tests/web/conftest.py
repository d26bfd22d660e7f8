import os

import pytest

import page_user


@pytest.fixture(scope="module")
def browser():
    if not page_user.browser_path() and not os.environ.get("CI"):
        pytest.skip("the page was not tested: install chromium, or name one in MINESAT_BROWSER")
    assert page_user.browser_path(), "there is no chromium"
    with page_user.chromium() as browser:
        yield browser


@pytest.fixture
def server():
    with page_user.server() as process:
        yield process


@pytest.fixture
def user_of(browser):
    """Each has a window of their own."""
    contexts = []

    def user_of(server, **options):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 760}, **options))
        return page_user.User(contexts[-1].new_page(), server.address)

    yield user_of
    for context in contexts:
        context.close()


@pytest.fixture
def user(user_of, server):
    return user_of(server)
