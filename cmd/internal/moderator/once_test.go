package moderator_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

func TestALetterFetchedTwiceCountsOnce(t *testing.T) {
	c := zuluWar(t)
	arrival := c.arrival(c.answer(c.newest[zola], zola, "MOVE Godide 39"))
	for _, want := range []int{2, 0} {
		folder, err := c.Receive(arrival)
		if sent := c.collect(); err != nil || folder != mailbox.Handled || len(sent) != want || len(c.journal()) != 2 {
			t.Errorf("got %q, %v and %d letters", folder, err, len(sent))
		}
	}
}

func TestALetterSentTwiceGetsTheFirstAnswer(t *testing.T) {
	c := zuluWar(t)
	report := c.newest[zola]
	first := c.deliver(c.answer(report, zola, "MOVE Godide 39\nPRESS british: boo"))[zola]
	c.inertReply(zola, "STATUS")
	again := c.inert(c.answer(report, zola, "move  godide 39\nPRESS british: boo"), zola)
	if again.Text != first.Text || again.Subject != first.Subject || again.Key != first.Key || again.MessageID == first.MessageID {
		t.Errorf("first:\n%+v\nagain:\n%+v", first, again)
	}
	c.inert(c.answer(report, zola, "Did this arrive?\nMOVE Godide 39\nPRESS british: boo"), zola, "nothing was done twice", "| Did this arrive?", "THE FIRST ANSWER")
	c.inert(c.answer(report, zola, "MOVE Godide 38\nPRESS british: boo"), zola, "old letter")

	current := c.reply(anne, "PASS")[zola].Key
	late := c.inert(c.answer(report, zola, "MOVE Godide 39\nPRESS british: boo"), zola, "nothing was done twice", "It is your move")
	if !strings.Contains(late.Text, first.Text) || late.Key != current {
		t.Errorf("got %+v", late)
	}
}

func TestTheSameOrdersUnderANewKeyAreANewTurn(t *testing.T) {
	c := zuluWar(t)
	for range 2 {
		c.reply(zola, "PASS")
		c.reply(anne, "PASS")
	}
	if turn := c.game().Status.Turn; turn != 3 {
		t.Errorf("turn %d", turn)
	}
}

// brittle is a game whose state panics on PASS, after changing.
type brittle struct{ engine.Rules }

type brittleGame struct{ engine.Game }

type brittleState struct{ engine.State }

func (b brittle) Open(setup engine.Setup) (engine.Game, error) {
	game, err := b.Rules.Open(setup)
	return brittleGame{game}, err
}

func (b brittleGame) Restore(saved []byte) (engine.State, error) {
	state, err := b.Game.Restore(saved)
	return brittleState{state}, err
}

func (b brittleState) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	outcome, err := b.State.Play(role, orders, dice)
	if orders[0] == "PASS" {
		panic("a bug")
	}
	return outcome, err
}

func TestALetterThatBreaksTheCodeIsSetAside(t *testing.T) {
	broken := fstest.MapFS{"zuluwar/bug.tmpl": {Data: []byte(`{{define "news"}}{{if not .Game.View.Last.Battles}}{{.Oops}}{{end}}{{end}}`)}}
	for name, c := range map[string]*clubhouse{"a panic": newClub(t, 1), "a template": newClub(t, 1, broken)} {
		if name == "a panic" {
			c.Rules = engine.Library{brittle{c.Rules[0]}}
		}
		c.start("g", "zuluwar", "zulu="+zola, "british="+anne)
		arrival := c.arrival(c.answer(c.newest[zola], zola, "PRESS british: hi\nPASS"))
		for _, letters := range []int{1, 0} {
			folder, err := c.Receive(arrival)
			if sent := c.collect(); folder != mailbox.SetAside || err != nil || len(sent) != letters || len(c.journal()) != 1 {
				t.Errorf("%s: got %q, %v and %d letters", name, folder, err, len(sent))
			}
		}
		c.says(c.newest[zola], "[g]", "met a fault")
		if !strings.Contains(c.log.String(), "set aside") {
			t.Errorf("%s was not logged", name)
		}
		c.says(c.reply(zola, "MOVE Godide 39")[anne], "your move")
	}
}

func TestALetterWaitsWhileTheDatabaseCannotBeWritten(t *testing.T) {
	c := zuluWar(t)
	arrival := c.arrival(c.answer(c.newest[zola], zola, "PASS"))
	c.must(c.Store.Close())
	if folder, err := c.Receive(arrival); folder != mailbox.Stay || !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("got %q, %v", folder, err)
	}
}

func TestABotsTurnIsADurableJob(t *testing.T) {
	c := newClub(t, 1)
	c.says(c.start("g", "zuluwar", "british="+anne, "ZULU=Bot")[anne], "a bot plays the Zulus")
	for turn := 1; turn <= 2; turn++ {
		jobs, err := c.Jobs()
		c.must(err)
		if len(jobs) != 1 {
			t.Fatalf("jobs: %v", jobs)
		}
		// A job tried again after its commit does nothing.
		c.must(c.PlayBot(jobs[0]))
		c.must(c.PlayBot(jobs[0]))
		c.says(c.collect()[anne], "your move")
		if jobs, _ := c.Jobs(); len(jobs) != 0 || len(c.journal()) != 2*turn {
			t.Fatalf("jobs left: %v", jobs)
		}
		c.reply(anne, "PASS")
	}
}
