"""What every lesson's tests expect of a check's reply."""


def assert_refused(reply, advice):
    assert not reply.passed, reply.text
    assert advice in reply.text, reply.text
