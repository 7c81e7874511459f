package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/engine/tomlfile"
)

const mostBoxBytes, mostPlaces, mostPairs = 64 << 10, 30_000, 50

// Box is a game's parts. All may know all of it.
type Box struct {
	title string
	// Notes are its writer's words for the players.
	Notes  []string
	Packs  []Pack
	Charts []Chart
	// Counters and Places, if there are any, are the only ones that orders may name. Places are as written, so some are blocks.
	Counters []Counter
	Places   []string
	// Pairs of fakes are each side's.
	Pairs   int
	Nations []Nation

	places map[string]string
}

// Empty reports whether it holds nothing but a title.
func (b *Box) Empty() bool {
	return len(b.Notes)+len(b.Packs)+len(b.Charts)+len(b.Counters)+len(b.Places)+b.Pairs == 0
}

type boxFile struct {
	Title, Notes string
	Places       []string
	Decks, Cups  map[string][]string
	Tables       map[string]struct {
		Dice    string
		Columns []string
		Rows    map[string][]string
	}
	Counters map[string]string
	Fakes    struct {
		Pairs           int
		OpponentChooses map[string]int `toml:"opponent_chooses"`
	}
}

var boxKeys = strings.Fields("title notes places decks cups tables dice columns rows counters fakes pairs opponent_chooses")

type path = tomlfile.Path

type boxReader struct {
	*tomlfile.File
	*Box
	file boxFile
}

func readBox(text []byte) (*Box, *tomlfile.File, error) {
	if len(text) > mostBoxBytes {
		return nil, nil, fmt.Errorf("line 1: a box has up to %d KB, and this has %d", mostBoxBytes>>10, len(text)>>10)
	}
	// Orders come with their accents composed, and must match the names here.
	if utf8.Valid(text) {
		text = norm.NFC.Bytes(text)
	}
	r := &boxReader{Box: &Box{}}
	var err error
	r.File, err = tomlfile.Read(text, &r.file, boxKeys)
	if err != nil {
		return nil, nil, explainLateSetting(text, err)
	}
	r.title = strings.Join(strings.Fields(r.file.Title), " ")
	if r.Has("title") {
		r.report(path{"title"}, checkTitle(r.title))
	}
	if notes := strings.TrimSpace(strings.ReplaceAll(r.file.Notes, "\t", " ")); notes != "" {
		r.Notes = strings.Split(strings.ReplaceAll(notes, "\r\n", "\n"), "\n")
	}
	if slices.ContainsFunc(r.Notes, func(line string) bool { return strings.ContainsFunc(line, unicode.IsControl) }) {
		r.Fault(path{"notes"}, "notes cannot hold control characters")
	}
	r.readPacks()
	r.readCharts()
	r.readBoard()
	r.readFakes()
	return r.Box, r.File, r.Err()
}

var lateSetting = regexp.MustCompile(`(?ms)^\[\w.*?^[ \t]*(title|notes|places)[ \t]*=`)

const comesFirst = "%s must stand above the first heading in square brackets"

// explainLateSetting rewords the decoder's complaint about a top-level setting that stands below
// a heading, where TOML takes it for a part of that heading.
func explainLateSetting(text []byte, err error) error {
	m := lateSetting.FindSubmatchIndex(text)
	if m == nil {
		return err
	}
	at := fmt.Sprintf("line %d: ", 1+bytes.Count(text[:m[1]], []byte("\n")))
	if !strings.HasPrefix(err.Error(), at) {
		return err
	}
	return fmt.Errorf("%s"+comesFirst, at, text[m[2]:m[3]])
}

// report notes an error, if there is one, as a mistake in the file. It is reworded to follow a line number.
func (r *boxReader) report(at path, err error) {
	if err != nil {
		r.Fault(at, "%s", strings.TrimSuffix(strings.ToLower(err.Error()[:1])+err.Error()[1:], "."))
	}
}

func (r *boxReader) readPacks() {
	room := mostCards
	for i, packs := range []map[string][]string{r.file.Decks, r.file.Cups} {
		section := []string{"decks", "cups"}[i]
		for _, name := range tomlfile.InOrder(r.File, packs, section) {
			pack := Pack{Name: name, Cup: i == 1}
			at := path{section, name}
			r.report(at, checkDeckName(name))
			switch {
			case find(r.Packs, func(p Pack) bool { return sameName(p.Name, name) }) != nil:
				r.Fault(at, "there is another deck or cup called %s", name)
			case name == "places":
				r.Fault(at, comesFirst, name)
			case len(packs[name]) == 0:
				r.Fault(at, "%s is empty", name)
			case len(r.Packs) == mostDecks:
				r.Fault(at, "a box has up to %d decks and cups", mostDecks)
				return
			}
			for n, entry := range packs[name] {
				r.report(at.Item(n), pack.add(entry, room))
			}
			r.Packs = append(r.Packs, pack)
			room -= len(pack.Cards)
		}
	}
}

func (r *boxReader) readBoard() {
	written := 0
	for i, entry := range r.file.Places {
		places, err := expandPlaces(strings.TrimSpace(entry))
		r.report(path{"places"}.Item(i), err)
		if r.places == nil {
			r.places = map[string]string{}
		}
		written += len(places)
		if written > mostPlaces {
			r.Fault(path{"places"}.Item(i), "a board has up to %d places", mostPlaces)
			break
		}
		for _, place := range places {
			r.places[placeKey(place)] = place
		}
		r.Places = append(r.Places, entry)
	}
	seen := map[string]bool{}
	for _, name := range tomlfile.InOrder(r.File, r.file.Counters, "counters") {
		c := Counter{Name: name, Guise: r.file.Counters[name]}
		at := path{"counters", name}
		r.report(at, checkName("counter", name))
		if c.Guise != "" {
			r.report(at, checkName("description", c.Guise))
		}
		if name == "title" || name == "notes" {
			r.Fault(at, comesFirst, name)
		} else if seen[nameKey(name)] {
			r.Fault(at, "there is another counter called %s", name)
		}
		r.Counters = append(r.Counters, c)
		seen[nameKey(name)] = true
	}
}

func (r *boxReader) readFakes() {
	if !r.Has("fakes") {
		return
	}
	r.Pairs = r.file.Fakes.Pairs
	r.Within(r.Pairs, 1, mostPairs, "fakes", "pairs")
	rolls := r.file.Fakes.OpponentChooses
	if len(rolls) == 0 {
		r.Fault(path{"fakes", "opponent_chooses"}, "fakes.opponent_chooses is missing; it gives each nation the highest roll that loses the choice")
	}
	for _, name := range tomlfile.InOrder(r.File, rolls, "fakes", "opponent_chooses") {
		r.Within(rolls[name], 0, 6, "fakes", "opponent_chooses", name)
		if !deckName.MatchString(name) || hasName([]string{"real", "undivided", "for", "with", "and", "as"}, name) {
			r.Fault(path{"fakes", "opponent_chooses", name}, "%q cannot name a nation; use one word that is no part of an order", name)
		}
		r.Nations = append(r.Nations, Nation{Name: name, Loses: rolls[name]})
	}
}
