def with_a_late_comer(setup):
    """The last player comes late, if two others are there to begin."""
    *early, last = setup.players
    return setup._replace(players=(*early, last._replace(late=len(early) > 1)))
