package moderator_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const awkwardOrders = `; a comment; with "quotation marks"
  @name unit "The; Scouts"
-- 
On Monday, the enemy wrote:
RESIGN
describe unit "a line that is a great deal longer than the seventy-two letters at which a mail program would wrap it"`

func TestCampaignOrdersAreHeldAsTheyWereWritten(t *testing.T) {
	c := umpiredCampaign(t)
	c.only(c.sends(anne, asOrders(awkwardOrders)), anne)
	c.reads(anne, "YOUR ORDERS, AS HELD", `@name unit "The; Scouts"`)
	if got := c.held("anne"); got != awkwardOrders+"\n" {
		t.Errorf("pasted orders are held as %q", got)
	}

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("march to Liège\r\n")
	c.must(err)
	for name, saved := range map[string]string{
		"LF":             "march to Liège\n",
		"CRLF and a BOM": "\ufeffmarch to Liège\r\n",
		"CR":             "march to Liège\r",
		"UTF-16":         utf16,
		"with its marks": asOrders("march to Liège"),
	} {
		c.sends(anne, asOrders("something else"))
		c.sends(anne, "", attachment("orders.txt", saved))
		if got := c.held("anne"); got != "march to Liège\n" {
			t.Errorf("a file with %s is held as %q", name, got)
		}
	}
}

func TestCampaignOrdersSurviveTheWaysThatMailProgramsWrap(t *testing.T) {
	c := umpiredCampaign(t)
	const want = "name \"a b; c\"\n  indented & long line\n"
	for kind, body := range map[string]string{
		"text/plain; format=flowed": "ORDERS\r\nname \"a b; c\"\r\n   indented & \r\nlong line\r\nEND ORDERS\r\n",
		"text/html": "<div>ORDERS</div><div>name &quot;a b; c&quot;</div><div>&nbsp; indented &amp;\r\nlong line</div><div>END ORDERS</div>" +
			`<blockquote type="cite">ORDERS<br>old<br>END ORDERS</blockquote>`,
		"text/plain\r\nContent-Transfer-Encoding: quoted-printable": "ORDERS\r\nname =22a b; c=22\r\n  indented & lo=\r\nng line\r\nEND ORDERS\r\n",
	} {
		c.sends(anne, asOrders("something else"))
		c.deliver("From: " + anne + "\r\nIn-Reply-To: <" + c.newest[anne].MessageID + ">\r\nSubject: Re: [c]\r\nContent-Type: " + kind + "\r\n\r\n" + body)
		if got := c.held("anne"); got != want {
			t.Errorf("%q gave %q", kind, got)
		}
	}
}

func TestDoubtfulCampaignOrdersLeaveTheEarlierOnesStanding(t *testing.T) {
	c := umpiredCampaign(t)
	c.sends(anne, asOrders("hold"))
	c.refused(anne, "ORDERS\nmarch", "never closed")
	c.refused(anne, "march\nEND ORDERS", "Nothing above this line opens")
	c.refused(anne, asOrders("march")+"FINNAL", "FINAL")
	c.refused(anne, asOrders("march"), "only one set can count", attachment("orders.txt", "retreat"))
	c.refused(anne, "", "not plain text", attachment("orders.docx", "PK\x03\x04\x00\x00"))
	c.refused(anne, "", "is empty", attachment("orders.txt", "\n"))
	c.refused(anne, "", "can be at most", attachment("orders.txt", strings.Repeat("march\n", 200_000)))
	c.says(c.write(anne, "CHECK\n"+asOrders("march"))[anne], "Checked, not taken")
	c.says(c.afresh(anne, "[c]", asOrders("march"))[anne], "anyone could have written it")
	c.deliver(c.answer(c.about[anne+" c"], bob, asOrders("march")))
	if c.held("anne") != "hold\n" || c.held("bob") != "" {
		t.Errorf("the orders are now %q and %q", c.held("anne"), c.held("bob"))
	}
}

func TestOrdersForALastTurnAreNotTakenForThisOne(t *testing.T) {
	c := umpiredCampaign(t)
	old := c.about[anne+" c"]
	c.sends(anne, asOrders("march"))
	c.postTurn("REPORT all\nRain.\nEND REPORT")
	c.says(c.deliver(c.answer(old, anne, asOrders("march")))[anne], "may have been meant for an earlier turn")
	c.sends(anne, "ORDERS\nEND ORDERS\nFINAL")
	c.reads(anne, "They are empty")
	if waiting := c.summary("c").WaitingFor; fmt.Sprint(waiting) != "[bob carol]" {
		t.Errorf("waiting for %v", waiting)
	}
}

func TestACampaignsDeadlineWaitsForNobody(t *testing.T) {
	c := programmedCampaign(t)
	c.sends(carol, "VACATION 20 days")
	for turn := 1; turn <= 3; turn++ {
		c.sends(anne, asOrders("march"))
		reminded := c.wait(2*day + time.Hour)
		if len(reminded) != 1 || len(reminded[bob]) != 1 {
			t.Fatalf("turn %d: the reminders are %v", turn, slices.Collect(maps.Keys(reminded)))
		}
		c.wait(day)
		c.only(c.work(), anne, bob, carol, master)
		c.atTurn(turn + 1)
	}
	c.reads(bob, "You had no orders in turn 3", "Your seat is on offer")
	c.reads(carol, "!on offer")
	c.does(dave, "WANTED", "On offer: bob")

	// Neither the seat on offer nor the player who is away holds up an early turn.
	c.sends(anne, asOrders("march")+"FINAL")
	c.wait(0)
	c.work()
	c.atTurn(5)
	c.sends(bob, asOrders("I am back"))
	c.cannot(dave, "JOIN c AS bob", "not on offer")
}

func TestACampaignRunsEarlyOnlyAsItsTermsSay(t *testing.T) {
	c := programmedCampaign(t)
	allFinal := func() {
		for _, from := range []string{anne, bob, carol} {
			c.sends(from, asOrders("march")+"FINAL")
		}
	}
	after := func(d time.Duration, turn int) {
		t.Helper()
		c.wait(d)
		c.work()
		c.atTurn(turn)
	}

	c.sends(master, "EARLY AFTER 2 hours")
	allFinal()
	after(time.Hour, 1)
	c.sends(bob, "NOT FINAL")
	after(3*time.Hour, 1)
	c.sends(bob, "FINAL")
	c.refused(anne, "ORDERS\ncut short", "never closed")
	after(3*time.Hour, 1)
	c.sends(anne, "FINAL")
	after(2*time.Hour, 2)

	c.sends(master, "EARLY NEVER")
	allFinal()
	after(2*day, 2)
	c.sends(master, "PAUSE")
	after(5*day, 2)
	c.sends(master, "RESUME")
	after(day, 2)
	after(day, 3)
}

func TestPeopleJoinLeaveAndHandOverInMidCampaign(t *testing.T) {
	c := programmedCampaign(t)
	c.does(dave, "WANTED", "JOIN c")
	c.does(dave, "JOIN c", "Your position will be made when turn 1 is run")
	c.refused(dave, asOrders("march"), "can give orders once you have its first report")
	c.cannot(master, "JOIN c", "cannot play in it")
	c.sends(anne, asOrders("die"))
	c.runTurn()
	c.reads(dave, "For p4 alone")
	c.reads(anne, "has been eliminated")
	c.says(c.sends(anne, "JOIN c")[anne], "Your seat is p5")

	c.register(eve, "Eve")
	c.sends(bob, asOrders("bob's last"))
	bobsKey := c.about[bob+" c"]
	c.says(c.sends(bob, "HANDOVER Eve")[eve], "JOIN c")
	c.says(c.does(eve, "JOIN c")[bob], "no longer yours")
	c.reads(eve, "For bob alone, in turn 1", "bob's last")
	c.deliver(c.answer(bobsKey, bob, asOrders("spite")))
	if got := c.held("bob"); got != "bob's last\n" {
		t.Errorf("the former player changed the orders to %q", got)
	}

	c.says(c.sends(carol, "RESIGN")[carol], "Opponents Wanted")
	c.cannot(bob, "JOIN c AS carol", "cannot take over another seat")
	c.only(c.runTurn(), anne, dave, eve, master)
	c.must(c.CheckGame("c"))
}

func TestCampaignPressHidesAddressesAndCanBeErased(t *testing.T) {
	c := umpiredCampaign(t)
	c.only(c.sends(anne, "PRESS bob:\nMeet me at the ford.\nEND PRESS"), anne, bob)
	c.reads(bob, "Press from anne to you", "Meet me at the ford.", "!"+anne)
	c.refused(anne, "PRESS bobb: hello", "Is it bob?")
	c.sends(master, "MESSAGES HELD")
	c.sends(anne, "PRESS carol: Words that wait.")
	c.erase(anne)
	c.collect()
	c.postTurn("REPORT all\nRain.\nEND REPORT")
	c.reads(carol, "Press from anne", "!Words that wait")
	if vacant := c.summary("c").Vacant; fmt.Sprint(vacant) != "[anne]" {
		t.Errorf("the vacant seats are %v", vacant)
	}
}
