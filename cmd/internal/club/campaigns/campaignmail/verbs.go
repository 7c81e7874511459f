package campaignmail

import (
	"slices"
	"strings"
)

// verb is the start of one of a campaign's commands.
type verb struct {
	name    string
	aliases []string
	do      func(*letter, Command) error

	// asks is true of a question, which changes nothing.
	asks bool
	// lasting is true if it means the same in any turn, so that a reply to last turn's letter will do.
	lasting bool
	// text is true if it takes some after a colon, and long if that can run to an END line.
	text, long bool
	// last is true if it must be done after the letter's other commands.
	last bool
	// only is set if it is for one kind of campaign.
	only kind
}

type kind string

const (
	umpired    kind = "a campaign that has an umpire"
	programmed kind = "a campaign that a program works out"
)

func (v verb) isFor(hasUmpire bool) bool { return v.only == "" || (v.only == umpired) == hasUmpire }

var commonVerbs = []verb{
	{name: "HELP", do: help, asks: true},
	{name: "STATUS", do: status, asks: true},
	{name: "RECORD", do: sendRecord, asks: true},
	{name: "PRESS", do: press, lasting: true, text: true, long: true},
	{name: "HANDOVER", aliases: []string{"HAND OVER"}, do: handOver},
}

var playersVerbs = slices.Concat(commonVerbs, []verb{
	{name: "SEATS", do: listSeats, asks: true},
	{name: "REPORT", aliases: []string{"HISTORY", "RESEND"}, do: report, asks: true},
	{name: "FINAL", aliases: []string{"READY"}, do: final, last: true},
	{name: "NOT FINAL", aliases: []string{"NOT READY"}, do: notFinal, last: true},
	{name: "RESIGN", aliases: []string{"QUIT"}, do: resign, last: true},
})

var mastersVerbs = slices.Concat(commonVerbs, []verb{
	{name: "RUN", aliases: []string{"CLOSE"}, do: run, last: true},
	{name: "SEND", aliases: []string{"START"}, do: send, last: true},
	{name: "DISCARD", do: discard},
	{name: "NOTICE", do: notice, text: true, long: true},
	{name: "RESEND", do: resend, lasting: true},
	{name: "DEADLINE", do: deadline},
	{name: "PAUSE", do: pause},
	{name: "RESUME", do: resume},
	{name: "REPLACE", do: replace},
	{name: "END CAMPAIGN", do: end, text: true, last: true},

	{name: "TITLE", do: setTitle, lasting: true},
	{name: "SEATS", do: setSeats, lasting: true},
	{name: "PACE", do: setPace, lasting: true},
	{name: "SCHEDULE", do: setSchedule, lasting: true},
	{name: "EARLY", do: setEarly, lasting: true},
	{name: "TURNS", do: setTurns, lasting: true},
	{name: "MESSAGES", do: setMessages, lasting: true},

	{name: "PREVIEW", do: preview, last: true, only: programmed},
	{name: "RERUN", do: rerun, text: true, last: true, only: programmed},

	{name: "COLLECT", do: collect, asks: true, only: umpired},
	{name: "RETURN", do: returnOrders, text: true, long: true, only: umpired},
	{name: "POSITIONS", aliases: []string{"POSITION"}, do: addPositions, only: umpired},
	{name: "SIDE", do: setSide, text: true, only: umpired},
	{name: "COMMAND", do: setCommand, text: true, only: umpired},
	{name: "ELIMINATE", do: eliminate, only: umpired},
	{name: "ROLL", do: roll, only: umpired},
	{name: "REVEAL", do: reveal, only: umpired},
	{name: "DELIVER", do: deliver, only: umpired},
	{name: "DELAY", do: delay, only: umpired},
	{name: "STOP", aliases: []string{"INTERCEPT"}, do: stop, only: umpired},
})

func verbsOf(master bool) []verb {
	if master {
		return mastersVerbs
	}
	return playersVerbs
}

// findVerb returns the one that a line starts with, or nil, and the rest of the line.
func findVerb(line string, master bool) (*verb, string) {
	verbs := verbsOf(master)
	for i, v := range verbs {
		for _, name := range append([]string{v.name}, v.aliases...) {
			if len(line) < len(name) || !strings.EqualFold(line[:len(name)], name) {
				continue
			}
			if rest := line[len(name):]; rest == "" || strings.ContainsAny(rest[:1], " \t:.!") {
				return &verbs[i], rest
			}
		}
	}
	return nil, ""
}

// verbNames lists the words that a mistyped one could be meant for.
func verbNames(seat Seat) []string {
	names := []string{"ORDERS"}
	if seat.IsMaster() {
		names = []string{"REPORT", "TEMPLATE"}
	}
	for _, v := range verbsOf(seat.IsMaster()) {
		if v.isFor(seat.Engine == nil) {
			names = append(names, v.name)
		}
	}
	return names
}
