package moderator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/mailloop"
)

// respond answers each letter to an address as a ticket system does, until one goes unanswered.
// It returns how many were answered. The ticket's number stands for NUMBER in the subject's tag and the text.
func (c *clubhouse) respond(from, fields, tag, text string) (answered int) {
	c.t.Helper()
	const enough = 45
	for ; answered < enough; answered++ {
		number := strings.NewReplacer("NUMBER", fmt.Sprint(1000+answered), "WORD", strings.Repeat("q", answered+1))
		raw := fields + c.answer(c.newest[from], from, number.Replace(text))
		if c.deliver(strings.Replace(raw, "Subject: ", "Subject: "+number.Replace(tag), 1))[from].To == "" {
			break
		}
	}
	return answered
}

const ticketOpened = "Ticket NUMBER has been opened for you.\n\n"

func TestNoLineKeepsAResponderAnswered(t *testing.T) {
	for _, row := range []struct {
		fields, tag, line string
		want              int
	}{
		{"", "[#NUMBER] ", "Status: Open\nPriority: Normal", mailloop.MostRepeats},
		{"", "[#NUMBER] ", "Help Desk", mailloop.MostRepeats},
		{"", "", "STATUS", mailloop.MostRepeats},
		{"", "", "Status: NUMBER is open", mailloop.MostRepeats},
		{"", "[#NUMBER] ", "MOVE Nobody NUMBER", mailloop.MostRepeats},
		{"", "", "PROFILE", mailloop.MostRepeats},
		{"", "", "PRESS british: ticket NUMBER", mailloop.MostRepeats},
		{"", "", "SET BLUFF Godide +2", mailloop.MostRepeats + 1},
		{"Cc: desk@example.net\r\n", "", "Help Desk", mailloop.MostRepeats},
		{"", "", "Status: WORD", mailloop.MostMistaken},
	} {
		c := zuluWar(t)
		if got := c.respond(zola, row.fields, row.tag, ticketOpened+row.line); got > row.want || got < row.want-1 {
			t.Errorf("%q was answered %d times", row.line, got)
		}
		c.says(c.newest[zola], "will not be answered")
		if row.fields != "" {
			c.reply(zola, "PASS") // Its key was exposed, so this brings a new one.
		}
		c.says(c.reply(zola, "PASS")[anne], "your move")
	}
}

func TestAMembersResponderIsLeftUnanswered(t *testing.T) {
	for _, line := range []string{"Help Desk", "GAMES", "Name: Desk NUMBER", "JOIN NUMBER", "ADDRESS desk-NUMBER@example.net", "FORGET ME NUMBER"} {
		c := society(t, "Anne")
		if got := c.respond(anne, "", "[#NUMBER] ", ticketOpened+line); got > mailloop.MostRepeats {
			t.Errorf("%q was answered %d times", line, got)
		}
		c.says(c.ask(anne, "STANDINGS")[anne], "No rated game")
	}
}

func TestAStrangersResponderIsLeftUnanswered(t *testing.T) {
	for _, line := range []string{"Help Desk", "REGISTER"} {
		c := society(t)
		c.afresh(eve, "", line)
		if got := c.respond(eve, "", "[#NUMBER] ", ticketOpened+line); got > mailloop.MostRepeats+1 {
			t.Errorf("%q was answered %d times", line, got)
		}
	}
}

func TestAResponderCannotRollForEver(t *testing.T) {
	c := atTable(t, "sampler").clubhouse
	if got := c.respond(anne, "", "[#NUMBER] ", ticketOpened+"ROLL 1d6 ticket NUMBER"); got != mailloop.MostRepeats {
		t.Errorf("answered %d times", got)
	}
}

func TestATalkativePlayerIsNotCutOff(t *testing.T) {
	for _, typed := range []string{"STATUS", "Just wondering.\nODDS 9 AGAINST 20, %d\n\nZola", "PRESS british: thought %d\n\nZola"} {
		c := zuluWar(t)
		for n := 1; n <= mailloop.MostMistaken+5; n++ {
			c.says(c.reply(zola, strings.ReplaceAll(typed, "%d", fmt.Sprint(n)))[zola], "Zulu", "!will not be answered")
		}
	}
	c := atTable(t, "sampler").clubhouse
	for range mailloop.MostRepeats + 2 {
		c.says(c.reply(anne, "ROLL 2d6\n\nAll the best, Anne")[anne], "2d6", "!will not be answered")
	}
}

func TestAPlayerIsHeardOverTheirOwnResponder(t *testing.T) {
	c := zuluWar(t)
	for n := range mailloop.MostMistaken + 5 {
		c.reply(zola, fmt.Sprintf("Ticket %d has been opened for you.\n\nStatus: Open", 1000+n))
	}
	c.inertReply(zola, "MOVE Nobody 3", "correct your orders", "!will not be answered")
}
