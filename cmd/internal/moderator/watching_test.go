package moderator_test

import "testing"

func TestAnObserverCanStopWatching(t *testing.T) {
	c := society(t, "Anne", "Bob", "Eve")
	game := c.match(anne, bob, "")
	c.cannot(eve, "UNWATCH "+game, "You are not watching")
	c.does(eve, "WATCH "+game)
	c.does(eve, "UNWATCH "+game, "stopped watching")
	if sent := c.order(anne, game, "PASS"); len(sent) != 2 {
		t.Errorf("the move made %d letters, and only the players should get one", len(sent))
	}
}
