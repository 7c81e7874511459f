package terms

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
)

// firstFaults gives as many of a file's as a refusal has room for.
func firstFaults(err error) string {
	const mostFaults = 10
	faults := strings.Split(err.Error(), "\n")
	return strings.Join(faults[:min(mostFaults, len(faults))], "; ")
}

// readScenario takes the name of one that is built in, or words which say that a box is attached.
func (r *reader) readScenario() error {
	w := r.w
	namesFile := w.Empty() || strings.HasSuffix(strings.ToLower(w.Peek()), ".toml")
	if strings.EqualFold(w.Peek(), "ATTACHED") || r.About.TakesBoxes() && namesFile {
		w.Next()
		r.attached = true
		return nil
	}
	r.Scenario = strings.ToLower(w.Next())
	if _, ok := r.About.Variants[r.Scenario]; ok {
		return nil
	}
	if len(r.About.Variants) == 0 {
		return command.Wrong("%s has no scenarios to choose from.", r.About.Title)
	}
	choices := spelling.List(slices.Sorted(maps.Keys(r.About.Variants)), "or")
	if r.About.TakesBoxes() {
		return command.Wrong("A box is attached as a .toml file, or is %s.", choices)
	}
	return command.Wrong("A scenario of %s is %s.", r.About.Title, choices)
}

// readTitle takes out TITLE and its words, which run to a term or the end. It or BOX says which rules are meant.
func (r *reader) readTitle() error {
	words := r.w.Rest
	place := func(keyword string) int {
		return slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
	}
	at := place("TITLE")
	if at >= 0 || place("BOX") >= 0 {
		r.About = r.tx.Catalog.Table()
	}
	if at < 0 {
		return nil
	}
	if at == len(words)-1 {
		return command.Wrong("After TITLE, write that of the game which is to be played at the table.")
	}
	end := at + 2
	for end < len(words) && !startsTerm(words[end:]) {
		end++
	}
	r.Title = strings.Join(words[at+1:end], " ")
	r.w.Rest = slices.Concat(words[:at], words[end:])
	return nil
}

// startsTerm is false of the White in "Red Star White Star", and true of "Players 3".
func startsTerm(rest []string) bool {
	if command.WordsOf(rest...).AtLength() {
		return true
	}
	word := strings.ToUpper(rest[0])
	mixedCase := rest[0] != word && rest[0] != strings.ToLower(word)
	numberFollows := len(rest) > 1 && command.IsNumbered(rest[1])
	if mixedCase && !numberFollows {
		return false
	}
	return word == "AS" || slices.Contains(keywords, word) || endsTitle.MatchString(strings.Join(rest, " "))
}

// settleBox finds the box and the title of a game that takes them.
func (r *reader) settleBox() error {
	if r.Board != "" {
		return nil
	}
	if !r.About.TakesBoxes() {
		if r.Title != "" || r.attached {
			return command.Wrong("Only a table takes a TITLE or a box, and %s has rules of its own.", r.About.Title)
		}
		return nil
	}
	box, name, err := r.findBox()
	if err != nil {
		return err
	}
	if _, _, err := r.About.Entitle(box, ""); err != nil {
		return command.Wrong("The box %s cannot be used: %s", name, firstFaults(err))
	}
	_, r.Title, err = r.About.Entitle(box, r.Title)
	if err != nil {
		return command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	return r.tx.Store.Ratings().AddPoolTitle(r.GameSpec)
}

// findBox returns the one that is attached, with its file's name, or else any that is built in.
func (r *reader) findBox() (box []byte, name string, err error) {
	files := r.tx.Sender.Boxes
	switch {
	case files == nil && r.attached:
		return nil, "", command.Wrong("No box is attached. Its name must end in .toml.")
	case files == nil:
		r.Scenario = cmp.Or(r.Scenario, r.tx.Catalog.BuiltInBox(r.Title).Scenario)
		return r.About.Variants[r.Scenario], "", nil
	case len(files) > 1 || r.Scenario != "":
		return nil, "", command.Wrong("A table has one box. Attach one, or name one that is built in.")
	case len(files[0].Data) == 0:
		return nil, "", command.Wrong("The box %s is empty.", files[0].Name)
	}
	name = files[0].Name
	box, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), files[0].Data)
	if err != nil || !utf8.Valid(box) {
		return nil, "", command.Wrong("The box %s is not UTF-8 text. Save it as UTF-8, and attach it again.", name)
	}
	r.Box = string(box)
	return box, name, nil
}
