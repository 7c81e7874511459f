package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/engine/internal/tomlfile"
)

const mostBoxBytes, mostPlaces, mostPairs = 64 << 10, 30_000, 50

// Box is a game's parts. All may know all of it.
type Box struct {
	Title string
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
	if r.File, err = tomlfile.Read(text, &r.file, boxKeys); err != nil {
		return nil, nil, explainLateSetting(text, err)
	}
	if r.Title = strings.Join(strings.Fields(r.file.Title), " "); r.Has("title") {
		r.complain(path{"title"}, checkTitle(r.Title))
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

// explainLateSetting rewords the decoder's complaint if it is of one that TOML takes for a part of the heading above.
func explainLateSetting(text []byte, err error) error {
	if m := lateSetting.FindSubmatch(text); m != nil {
		if at := fmt.Sprintf("line %d: ", 1+bytes.Count(text[:bytes.Index(text, m[0])+len(m[0])], []byte("\n"))); strings.HasPrefix(err.Error(), at) {
			return fmt.Errorf("%s"+comesFirst, at, m[1])
		}
	}
	return err
}

func (r *boxReader) complain(at path, err error) {
	if err != nil {
		r.Fault(at, "%s", strings.TrimSuffix(strings.ToLower(err.Error()[:1])+err.Error()[1:], "."))
	}
}

// inOrder lists a table's keys as the file has them.
func inOrder[T any](f *tomlfile.File, table map[string]T, at ...string) []string {
	offsets := map[string]int{}
	for name := range table {
		offsets[name] = f.Offset(append(slices.Clip(at), name))
	}
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(offsets[a]-offsets[b], cmp.Compare(a, b)) })
}

func (r *boxReader) readPacks() {
	room := mostCards
	for i, packs := range []map[string][]string{r.file.Decks, r.file.Cups} {
		section := []string{"decks", "cups"}[i]
		for _, name := range inOrder(r.File, packs, section) {
			pack, at := Pack{Name: name, Cup: i == 1}, path{section, name}
			switch r.complain(at, checkDeckName(name)); {
			case find(r.Packs, func(p Pack) bool { return same(p.Name, name) }) != nil:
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
				r.complain(at.Item(n), pack.add(entry, room))
			}
			r.Packs, room = append(r.Packs, pack), room-len(pack.Cards)
		}
	}
}

func (r *boxReader) readCharts() {
	for _, name := range inOrder(r.File, r.file.Tables, "tables") {
		given, at := r.file.Tables[name], path{"tables", name}
		if r.complain(at, checkDeckName(name)); r.chart(name) != nil {
			r.Fault(at, "there is another table called %s", name)
		}
		c := Chart{Name: name}
		if r.Require("tables", name, "dice") {
			r.complain(append(at, "dice"), c.readDice(given.Dice))
		}
		for i, column := range given.Columns {
			if r.complain(append(at, "columns").Item(i), checkName("column", strings.ReplaceAll(column, ":", "-"))); c.column(column) >= 0 {
				r.Fault(append(at, "columns").Item(i), "the column %s comes twice", column)
			}
			c.Columns = append(c.Columns, column)
		}
		if r.Require("tables", name, "rows") {
			r.readRows(&c, given.Rows, append(at, "rows"))
		}
		r.Charts = append(r.Charts, c)
	}
}

func (c *Chart) readDice(text string) error {
	w := &words{rest: []string{strings.ReplaceAll(text, " ", "")}}
	if !diceWord.MatchString(w.peek()) {
		return wrong(`dice are written as "d6", "2d6+1" or "d66", not %q`, text)
	} else if err := c.Dice.readDice(w); err != nil || w.empty() {
		return err
	}
	return wrong("%q is not understood after the dice", w.String())
}

func (r *boxReader) readRows(c *Chart, rows map[string][]string, at path) {
	labels := map[Span]string{}
	for _, label := range inOrder(r.File, rows, at...) {
		row, here := Row{Cells: rows[label]}, append(slices.Clip(at), label)
		var ok bool
		if row.Span, ok = readSpan(strings.ReplaceAll(label, " ", "")); !ok {
			r.Fault(here, `a row is a number, or several as "2-4", "7+" or "1-", not %q`, label)
			return
		} else if want := max(1, len(c.Columns)); len(row.Cells) != want {
			r.Fault(here, "the row %s has %d results, and needs %d", label, len(row.Cells), want)
		}
		for i, cell := range row.Cells {
			if strings.TrimSpace(cell) == "" || utf8.RuneCountInString(cell) > longestPurpose || strings.ContainsAny(cell, "[]") || strings.ContainsFunc(cell, unicode.IsControl) {
				r.Fault(here.Item(i), `a result is one line of 1 to %d characters, with no square brackets; write "-" for none`, longestPurpose)
			}
		}
		c.Rows, labels[row.Span] = append(c.Rows, row), label
	}
	slices.SortStableFunc(c.Rows, func(a, b Row) int { return cmp.Compare(a.Span.From, b.Span.From) })
	for i := 1; i < len(c.Rows); i++ {
		before, row := c.Rows[i-1].Span, c.Rows[i].Span
		next := before.To + 1
		if c.Dice.D66 && before.To%10 == 6 {
			next += 4
		}
		if here := append(slices.Clip(at), labels[row]); row.From <= before.To {
			r.Fault(here, "the row %s overlaps the row %s", row, before)
		} else if row.From > next {
			r.Fault(here, "there is no row for %d, between %s and %s", next, before, row)
		}
	}
	if c.Rows == nil {
		r.Fault(at, "the table %s has no rows", c.Name)
	}
}

func (r *boxReader) readBoard() {
	written := 0
	for i, entry := range r.file.Places {
		places, err := spread(strings.TrimSpace(entry))
		if r.complain(path{"places"}.Item(i), err); r.places == nil {
			r.places = map[string]string{}
		}
		if written += len(places); written > mostPlaces {
			r.Fault(path{"places"}.Item(i), "a board has up to %d places", mostPlaces)
			break
		}
		for _, place := range places {
			r.places[placeKey(place)] = place
		}
		r.Places = append(r.Places, entry)
	}
	seen := map[string]bool{}
	for _, name := range inOrder(r.File, r.file.Counters, "counters") {
		c, at := Counter{Name: name, Guise: r.file.Counters[name]}, path{"counters", name}
		if r.complain(at, checkName("counter", name)); c.Guise != "" {
			r.complain(at, checkName("description", c.Guise))
		}
		if name == "title" || name == "notes" {
			r.Fault(at, comesFirst, name)
		} else if seen[key(name)] {
			r.Fault(at, "there is another counter called %s", name)
		}
		r.Counters, seen[key(name)] = append(r.Counters, c), true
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
	for _, name := range inOrder(r.File, rolls, "fakes", "opponent_chooses") {
		r.Within(rolls[name], 0, 6, "fakes", "opponent_chooses", name)
		if !deckName.MatchString(name) || has([]string{"real", "undivided", "for", "with", "and", "as"}, name) {
			r.Fault(path{"fakes", "opponent_chooses", name}, "%q cannot name a nation; use one word that is no part of an order", name)
		}
		r.Nations = append(r.Nations, Nation{name, rolls[name]})
	}
}

var titleForm = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN .,:'’&!?()/+–-]{0,59}$`)

func checkTitle(title string) error {
	if !titleForm.MatchString(title) {
		return errors.New("a title has up to 60 letters, digits, spaces and plain punctuation, and starts with a letter or digit")
	}
	return nil
}

// entitle puts a title in a box's text, so that the game's record pins it with the rest.
func entitle(text []byte, title string) ([]byte, string, error) {
	box, file, err := readBox(text)
	if title = strings.Join(strings.Fields(title), " "); err != nil {
		return nil, "", err
	} else if title == "" || title == box.Title {
		return text, box.Title, nil
	} else if err := checkTitle(title); err != nil {
		return nil, "", err
	}
	if text = file.Text(); file.Has("title") {
		at := file.Offset(path{"title"})
		_, rest, _ := bytes.Cut(text[at:], []byte("\n"))
		text = slices.Concat(text[:at], rest)
	}
	text = append([]byte(`title = "`+title+"\"\n"), text...)
	if _, _, err := readBox(text); err != nil {
		return nil, "", errors.New("the box's own title cannot be replaced; put it on one line, or change it there")
	}
	return text, title, nil
}
