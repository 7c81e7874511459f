package moderator_test

import (
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func (c *clubhouse) replyTo(letter message.Outgoing, typed string) post {
	c.t.Helper()
	return c.deliver(c.answer(letter, letter.To, typed))
}

func TestAPlainReplyToPressIsOfferedAndSentOnlyWhenAsked(t *testing.T) {
	for _, assent := range []string{"SEND", "yes", "Yes please!\n\nZola", "send it."} {
		c := zuluWar(t)
		c.reply(anne, "PRESS zulu: Shall we make peace?")
		offer := c.inertReply(zola, "Thanks, I agree.\n\nMeet me at noon.\n\n-- \nZola, chief of staff",
			"Send this to the British?", "| Thanks, I agree. | | Meet me at noon. To pass", "!chief of staff", "!Shall we", "!PASS")
		sent := c.reply(zola, assent)
		c.says(sent[anne], "Press from the Zulus: | Thanks, I agree. | | Meet me at noon. To answer", "!chief", "!Zola", "!held")
		c.says(sent[zola], "has gone to the British", "It is your move")
		if !c.game().Status.Awaits("zulu") {
			t.Errorf("%q ended the turn", assent)
		}
		c.inert(c.answer(offer, zola, "SEND"), zola, "nothing to confirm")
	}
}

func TestHeldPressStaysUnsentWithoutAPlainYes(t *testing.T) {
	c := zuluWar(t)
	c.reply(anne, "PRESS zulu: Peace?")
	offer := c.inertReply(zola, "OK", "Send this to the British?", "| OK")
	for typed, answer := range map[string]string{
		"":                          "No orders found",
		"Yes, but only till Friday": "| Yes, but only till Friday",
		"STATUS":                    "THE MAP",
		"CHECK\nSEND":               "would go to the British: | OK",
		"SEND TO nobody":            "does not name one other player",
		"SEND\nMOEV Godide 34":      "is not an order",
	} {
		c.inert(c.answer(offer, zola, typed), zola, answer)
	}
	c.inert(c.answer(offer, zola, "No thanks"), zola, "ancel")
	c.inert(c.answer(offer, zola, "SEND"), zola, "nothing to confirm")
}

func TestHeldPressIsNeverReadAsOrders(t *testing.T) {
	c := diplomacyWith(t, store.Manners{})
	c.order(germany, "g", "PRESS france: Will you stay out of Burgundy?")
	c.inertReply(france, "Very well.\nHold Munich please.", "Send this to Germany?", "If you meant orders instead, correct them")
	sent := c.reply(france, "SEND TO germany, italy")
	c.says(sent[france], "!Your orders, as understood", "!left out")
	c.says(sent[germany], "| Very well. | Hold Munich please.")
	if len(sent) != 3 {
		t.Errorf("%d letters were sent", len(sent))
	}
}

func TestAReplyToPressNeedsOnlyItsSubject(t *testing.T) {
	c := zuluWar(t)
	press := c.reply(zola, "PRESS british: Peace?")[anne]
	withoutThread := func(letter message.Outgoing, typed string) post {
		return c.afresh(anne, "Re: "+letter.Subject+" ("+string(letter.Key)+")", typed)
	}
	offer := withoutThread(press, "Gladly.")[anne]
	c.says(withoutThread(offer, "SEND")[zola], "| Gladly.")
}

func TestOrdersCanGoWithTheYes(t *testing.T) {
	c := zuluWar(t)
	c.reply(anne, "PRESS zulu: Peace?")
	c.reply(zola, "Never.")
	c.says(c.reply(zola, "SEND\nMOVE Godide 34")[anne], "| Never.", "your move", "!Godide")
}

func TestAMistakeInAnswerToAReportIsNotOfferedToTheEnemy(t *testing.T) {
	c := zuluWar(t)
	report := c.reply(zola, "PASS\nPRESS british: Your move.")[anne]
	c.inert(c.answer(report, anne, "MOEV Glyn 23"), anne, "please correct", "!SEND")
	c.reply(zola, "PRESS british: Well?")
	c.inertReply(anne, "MOEV Glyn 23", "please correct", "!SEND")
	c.inert(c.answer(report, anne, "So it is."), anne, "Send this to the Zulus?")
}

func TestNoOfferNamesTheAuthorOfGreyPressOrBreaksThePressRules(t *testing.T) {
	for typed, manners := range map[string]store.Manners{
		"PRESS GREY france: Beware.": {Press: store.Mixed},
		"PRESS france: Beware.":      {Press: store.Grey},
		"PRESS all: Beware.":         {PublicPress: true},
	} {
		c := diplomacyWith(t, manners)
		press := c.order(germany, "g", typed)[france]
		if !manners.PublicPress && strings.Contains(press.MessageID, "press") {
			t.Errorf("%q came as %s", typed, press.MessageID)
		}
		c.inertReply(france, "Thanks, I agree.", "No orders found", "PRESS", "!Germany", "!germany", "!SEND")
	}
}

// diplomacyWith is a club whose game "g" has just begun, with no bots.
func diplomacyWith(t *testing.T, manners store.Manners) *clubhouse {
	c := newClub(t, 1)
	c.startDiplomacy(admin.NewGame{Name: "g", Manners: manners})
	return c
}
