package board

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/engine/tomlfile"
)

// file is a board in Induna's own form. A list of provinces is their codes, with spaces between.
type file struct {
	Title          string    `toml:"title"`
	Designer       string    `toml:"designer,omitempty"`
	BasedOn        string    `toml:"based_on,omitempty"`
	FirstPhase     string    `toml:"first_phase"`
	CentresToWin   int       `toml:"centres_to_win"`
	LeadToWin      int       `toml:"lead_to_win,omitempty"`
	Builds         BuildRule `toml:"builds,omitempty"`
	Centres        string    `toml:"centres,omitempty"`
	NeutralArmies  string    `toml:"neutral_armies,omitempty"`
	NeutralsReturn bool      `toml:"neutrals_return,omitempty"`
	Impassable     string    `toml:"impassable,omitempty"`
	Lakes          string    `toml:"lakes,omitempty"`

	Powers    map[string]powerEntry    `toml:"powers,omitempty"`
	Provinces map[string]provinceEntry `toml:"provinces,omitempty"`
	Points    map[string][]float64     `toml:"points,omitempty"`
	Outlines  map[string]string        `toml:"outlines,omitempty"`
}

type powerEntry struct {
	Name      string `toml:"name,omitempty"`
	Adjective string `toml:"adjective,omitempty"`
	Homes     string `toml:"homes,omitempty"`
	// Owns has the centres that it starts with, if they are not its Homes, and Land its other provinces.
	Owns  *string  `toml:"owns,omitempty"`
	Land  string   `toml:"land,omitempty"`
	Units []string `toml:"units,omitempty"`
}

type provinceEntry struct {
	Name    string            `toml:"name"`
	Sea     bool              `toml:"sea,omitempty"`
	Convoys bool              `toml:"convoys,omitempty"`
	Army    string            `toml:"army,omitempty"`
	Fleet   string            `toml:"fleet,omitempty"`
	Coasts  map[string]string `toml:"coasts,omitempty"`
	// OneWay has the neighbours from which a unit is not meant to be able to come back.
	OneWay string `toml:"one_way,omitempty"`
	Also   string `toml:"also,omitempty"`
}

var fileKeys = strings.Fields(`title designer based_on first_phase centres_to_win lead_to_win builds centres neutral_armies neutrals_return
	impassable lakes powers provinces points outlines name adjective homes owns land units sea convoys army fleet coasts one_way also`)

var judgeMoves = regexp.MustCompile(`(?m)^\w+-(?:mv|xc):`)

// Read returns the board in a file, which is TOML or JSON. Its error names the line and the cause of every mistake.
func Read(data []byte) (*Board, error) {
	if len(data) > MostBytes {
		return nil, fmt.Errorf("a board's file can be up to %d KB long, and this is %d KB", MostBytes>>10, len(data)>>10)
	}
	if text := withoutMark(data); bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return readJSON(text)
	}
	if judgeMoves.Match(data) {
		return nil, errors.New("this is a map of the Judge; induna board convert makes a board's file from that")
	}
	var f file
	source, err := tomlfile.Read(data, &f, fileKeys)
	if err != nil {
		return nil, err
	}
	if f.BasedOn != "" {
		base := BuiltIn(f.BasedOn)
		if base == nil {
			source.Fault(tomlfile.Path{"based_on"}, "%q is not a built-in board; they are %s", f.BasedOn, BuiltInNames())
			return nil, source.Err()
		}
		f = f.over(base.file)
	}
	b := build(f, source.Fault)
	if err := source.Err(); err != nil {
		return nil, err
	}
	return b, nil
}

// withoutMark decodes a file by its byte order mark, if it has one.
func withoutMark(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // What cannot be decoded is then a mistake in the text.
	return text
}

// over fills in what a file leaves out from the one that it is based on.
func (f file) over(base file) file {
	f.BasedOn = ""
	f.FirstPhase = cmp.Or(f.FirstPhase, base.FirstPhase)
	f.CentresToWin = cmp.Or(f.CentresToWin, base.CentresToWin)
	f.LeadToWin = cmp.Or(f.LeadToWin, base.LeadToWin)
	f.Builds = cmp.Or(f.Builds, base.Builds)
	f.NeutralArmies = cmp.Or(f.NeutralArmies, base.NeutralArmies)
	f.NeutralsReturn = f.NeutralsReturn || base.NeutralsReturn
	f.Centres = strings.TrimSpace(base.Centres + " " + f.Centres)
	if f.Powers == nil {
		f.Powers = maps.Clone(base.Powers)
	}
	for role, power := range f.Powers {
		f.Powers[role] = power.over(base.Powers[role])
	}
	f.Provinces = merged(base.Provinces, f.Provinces)
	f.Points = merged(base.Points, f.Points)
	// A new province would have no place among the old outlines.
	if f.Outlines != nil || len(f.Provinces) == len(base.Provinces) {
		f.Outlines = merged(base.Outlines, f.Outlines)
		f.Impassable = cmp.Or(f.Impassable, base.Impassable)
		f.Lakes = cmp.Or(f.Lakes, base.Lakes)
	}
	return f
}

func (p powerEntry) over(base powerEntry) powerEntry {
	p.Name = cmp.Or(p.Name, base.Name)
	p.Adjective = cmp.Or(p.Adjective, base.Adjective)
	if p.Homes == "" && p.Owns == nil {
		p.Owns = base.Owns
		p.Land = cmp.Or(p.Land, base.Land)
	}
	p.Homes = cmp.Or(p.Homes, base.Homes)
	if p.Units == nil {
		p.Units = base.Units
	}
	return p
}

func merged[T any](base, own map[string]T) map[string]T {
	all := map[string]T{}
	maps.Copy(all, base)
	maps.Copy(all, own)
	return all
}

// write sets out a file with a line for each power and province.
func (f file) write() []byte {
	var text bytes.Buffer
	add := func(heading string, table any, entries int) {
		if entries > 0 {
			text.WriteString(heading)
			_ = toml.NewEncoder(&text).SetTablesInline(true).Encode(table) // It holds only strings and numbers.
		}
	}
	top := f
	top.Powers = nil
	top.Provinces = nil
	top.Points = nil
	top.Outlines = nil
	add("", top, 1)
	add("\n[powers]\n", f.Powers, len(f.Powers))
	add("\n[provinces]\n", f.Provinces, len(f.Provinces))
	add("\n[points]\n", f.Points, len(f.Points))
	add("\n[outlines]\n", f.Outlines, len(f.Outlines))
	return text.Bytes()
}

// Fingerprint is the same for two boards on which every game would go the same way, however they are named or drawn.
func (b *Board) Fingerprint() string { return b.fingerprint() }

func (b *Board) takeFingerprint() string {
	h := sha256.New()
	fmt.Fprintln(h, b.FirstPhase, b.CentresToWin, b.LeadToWin, b.Builds, b.NeutralsReturn, Roles(b.Powers))
	for _, u := range b.Units {
		fmt.Fprintln(h, u.Power.Role(), u)
	}
	for _, p := range b.Places {
		fmt.Fprintln(h, p, p.sea, p.centre, p.convoys, p.home.Role(), p.moves)
	}
	for _, p := range b.Centres {
		fmt.Fprintln(h, p.firstHolder.Role())
	}
	return fmt.Sprintf("%.6x", h.Sum(nil))
}
