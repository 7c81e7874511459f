package campaign

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Atlantis is the dialect of that program and its descendants.
//
// It trusts whoever runs it in three ways that a club cannot. It obeys any faction's orders from any file, so
// CheckAtlantisOrders lets a seat name only its own. It tells every player each faction's address, so a Roster gives
// it a seat's name in place of one. And it drops orders with a wrong password, so AtlantisOrders puts in the right one.
const Atlantis = "atlantis"

// RosterFile is the world's list of factions.
const RosterFile = "players.in"

// Faction is one in a Roster.
type Faction struct {
	// Number is "new" until the program has made it.
	Number string
	// Seat is the one that it has been marked with, if any. A faction that is started again keeps its mark.
	Seat engine.Role
	// Password is empty if it has none.
	Password string
	// lines are its part of the file, but for its address.
	lines []string
}

// Roster is a world's list of factions.
type Roster struct {
	// Turn counts the turns that the program has run.
	Turn int
	// Fresh is true of a world in which no turn has been run, and Finished once it has been won.
	Fresh, Finished bool
	Factions        []Faction
	heading         []string
}

const seatMark = "seat:"

// ReadRoster reads a RosterFile.
func ReadRoster(text []byte) (*Roster, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !bytes.HasPrefix(text, []byte("AtlantisPlayerStatus")) {
		return nil, fmt.Errorf("%s does not start as Atlantis's list of players does", RosterFile)
	}
	r := &Roster{}
	for line := range strings.Lines(string(text)) {
		r.addLine(strings.TrimRight(line, "\r\n"))
	}
	return r, nil
}

func (r *Roster) addLine(line string) {
	key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
	key = strings.ToLower(key)
	value = strings.TrimSpace(value)
	if key == "faction" {
		number, _, _ := strings.Cut(value, " ")
		r.Factions = append(r.Factions, Faction{Number: number})
	}
	if len(r.Factions) == 0 {
		r.heading = append(r.heading, line)
		switch key {
		case "turnnumber":
			r.Turn = wholeNumber(value)
		case "gamestatus":
			r.Fresh = value == "New"
			r.Finished = value == "Finished"
		}
		return
	}
	faction := &r.Factions[len(r.Factions)-1]
	if key == "email" {
		if seat, marked := strings.CutPrefix(value, seatMark); marked {
			faction.Seat = engine.Role(seat)
		}
		return
	}
	if key == "password" && value != "none" {
		faction.Password = value
	}
	faction.lines = append(faction.lines, line)
}

// Faction returns the one with a number, or nil.
func (r *Roster) Faction(number string) *Faction {
	if i := slices.IndexFunc(r.Factions, func(f Faction) bool { return f.Number == number }); i >= 0 {
		return &r.Factions[i]
	}
	return nil
}

// Add asks for a new faction.
func (r *Roster) Add(seat engine.Role, password string) {
	lines := []string{"Faction: new", "Name: " + spelling.Capitalise(string(seat)), "Password: " + password}
	r.Factions = append(r.Factions, Faction{Number: "new", Seat: seat, Password: password, lines: lines})
}

// Bytes writes the file, with no address in it.
func (r *Roster) Bytes() []byte {
	lines := slices.Clone(r.heading)
	for _, f := range r.Factions {
		address := "NoAddress"
		if f.Seat != "" {
			address = seatMark + string(f.Seat)
		}
		lines = append(lines, f.lines[0], "Email: "+address)
		lines = append(lines, f.lines[1:]...)
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

// IsPlayersFaction is false of the guards and the monsters.
func IsPlayersFaction(number string) bool { return number != "1" && number != "2" }

var (
	// The program skips any space, an @ and a quotation mark before an order. These patterns skip more, to be safe.
	factionLine = regexp.MustCompile(`(?i)^[^;a-z0-9]*#atlantis`)
	addressLine = regexp.MustCompile(`(?i)^[^;a-z0-9]*address(?:$|[^a-z0-9])`)
	// factionWords reads the number and the password from a factionLine.
	factionWords = regexp.MustCompile(`(?i)^\s*#atlantis\s+(\d+)(?:\s+["“”]([^"“”]*)["“”]?|\s+([^\s;]+))?\s*(?:;.*)?$`)
	endLine      = regexp.MustCompile(`(?im)^\s*#end\b`)
	// eliminated starts its line. Any words of another player's come later in a line, or are indented.
	eliminated = regexp.MustCompile(`(?m)^I'm sorry, your faction has been eliminated`)
)

// CheckAtlantisOrders returns the password in some orders, or says why they cannot be a faction's.
func CheckAtlantisOrders(orders []byte, faction string) (password string, err error) {
	var headings []string
	for line := range strings.Lines(string(orders)) {
		if factionLine.MatchString(line) {
			headings = append(headings, strings.TrimSpace(line))
		}
	}
	if len(headings) > 1 {
		return "", fmt.Errorf("they have %d lines that start with #atlantis, and a seat can give only one faction's orders, once", len(headings))
	}
	words := factionWords.FindStringSubmatch(cmp.Or(headings...))
	switch {
	case words == nil:
		return "", fmt.Errorf(`they must start with a line such as #atlantis %s "password", as your template does`, faction)
	case words[1] != faction:
		return "", fmt.Errorf("they are headed for faction %.10s, and yours is faction %s", words[1], faction)
	case !endLine.Match(orders):
		return "", errors.New("they do not end with #end, so they may have been cut short")
	}
	return words[2] + words[3], nil
}

// HasAtlantisAddress reports whether some orders would give the program an address.
func HasAtlantisAddress(orders []byte) bool {
	return slices.ContainsFunc(strings.Split(string(orders), "\n"), addressLine.MatchString)
}

// AtlantisOrders returns orders as the program is to have them. They are as written, but that their heading is made to
// fit the faction if it does not, and that ADDRESS becomes a comment.
func AtlantisOrders(orders []byte, faction Faction) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(string(orders)) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case factionLine.MatchString(line) && !faction.isHeadedBy(line):
			line = `#atlantis ` + faction.Number + ` "` + cmp.Or(faction.Password, "none") + `"`
		case addressLine.MatchString(line):
			line = "; ADDRESS is left out"
		}
		// The program ignores a last line that has no end.
		out.WriteString(line + "\n")
	}
	return out.Bytes()
}

func (f Faction) isHeadedBy(line string) bool {
	words := factionWords.FindStringSubmatch(line)
	if words == nil || words[1] != f.Number || strings.ContainsAny(line, "“”") {
		return false
	}
	return f.Password == "" || words[2]+words[3] == f.Password
}

// TellsOfElimination reports whether an Atlantis report is its faction's last.
func TellsOfElimination(report []byte) bool { return eliminated.Match(report) }

var checkerError = regexp.MustCompile(`^\*\*\* Error: (.*?) ?\*\*\*$`)

// AtlantisFindings picks the errors from what the checker writes, which is the orders again with each error before its line.
func AtlantisFindings(written []string) (findings []string) {
	// A turn ignores whatever is above the heading, such as the title of a template, so no error there matters.
	var waiting []string
	for _, line := range written[max(0, slices.IndexFunc(written, factionLine.MatchString)):] {
		line = strings.TrimSpace(line)
		if found := checkerError.FindStringSubmatch(line); found != nil {
			waiting = append(waiting, found[1])
			continue
		}
		if line == "" {
			continue
		}
		for _, fault := range waiting {
			findings = append(findings, line+"  <-  "+fault)
		}
		waiting = nil
	}
	return append(findings, waiting...)
}
