package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/templates"
)

// Report is what a letter showed of one step.
type Report struct {
	// Source names the letter.
	Source string
	engine.Audit
	// Dice is empty if the letter only referred to them.
	Dice []engine.Throw
}

// Reports reads the steps that a letter shows, and checks its dice. It goes by the
// words, in both plain text and HTML, since those are what the player saw.
func Reports(source string, letter mailer.Contents) ([]Report, error) {
	forms := []string{letter.Text}
	if letter.HTML != "" {
		var enclosed string
		if i := slices.IndexFunc(letter.Enclosures, func(e mailer.Enclosure) bool { return e.Name == templates.DiceFile }); i >= 0 {
			enclosed = string(letter.Enclosures[i].Data)
		}
		forms = append(forms, enclosed+"\n"+wordsOf(letter.HTML))
	}
	var all []Report
	for i, text := range forms {
		reports, err := readReports(source, text)
		if err != nil {
			return nil, fmt.Errorf("%s%s: %w", source, []string{"", ", in its HTML"}[i], err)
		}
		all = append(all, reports...)
	}
	return all, nil
}

// wordsOf gives each block of a page a line, and leaves out other people's words.
func wordsOf(page string) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
		others := slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
			return a.Key == "class" && (a.Val == "quotation" || a.Val == "banner")
		})
		if n.Type != html.ElementNode && n.Type != html.DocumentNode || others || n.Data == "head" || n.Data == "blockquote" {
			return
		}
		for child := range n.ChildNodes() {
			walk(child)
		}
		if !slices.Contains([]string{"b", "i", "span", "a", "wbr"}, n.Data) {
			text.WriteString("\n")
		}
	}
	root, _ := html.Parse(strings.NewReader(page)) // Only a failing reader makes it fail.
	if root != nil {
		walk(root)
	}
	return text.String()
}

var (
	// Press stands behind a bar, and may hold anything. A reply's quotation is not ours to vouch for.
	othersWords = regexp.MustCompile(`(?m)^[ \t]*[|>].*$`)
	lastLabel   = regexp.MustCompile(`(?m)^[ \t]*Hash of the record at step (\d{1,9}):\s+(\S+)`)
	labelled    = regexp.MustCompile(`(?m)^[ \t]*(Key used|Digest of the orders|Salt of your orders|The seed, now opened|` +
		`SHA-256 of the next key|SHA-256 of the seed|Digest of this step)(?: \(.*\))?:\s+(\S+)`)
	secretLabel = regexp.MustCompile(`(?m)^[ \t]*SHA-256 of the key for the secret roll "([^"]+)":\s+(\S+)`)
	openedLabel = regexp.MustCompile(`(?m)^[ \t]*Key of the secret roll "([^"]+)", from step (\d{1,9}):\s+(\S+)\s+` +
		`Digest of that step's orders:\s+(\S+)\s+Its dice, with (\d{1,9}) sides:([\d\s]+)`)
	diceCount   = regexp.MustCompile(`(?m)^Step \d+ rolled (\d{1,9}) (die|dice)`)
	diceHeading = regexp.MustCompile(`(?m)^THE DICE`)
	diceGroup   = regexp.MustCompile(`\[(?:d(\d{1,9}):)?\s*(\d[\d\s]*)\]`)
)

func readReports(source, text string) (reports []Report, err error) {
	text = othersWords.ReplaceAllString(text, "")
	for {
		at := lastLabel.FindStringSubmatchIndex(text)
		if at == nil && labelled.MatchString(text) {
			return nil, errors.New("a report's hash is missing")
		} else if at == nil {
			return reports, nil
		}
		r := Report{Source: source}
		r.Step, _ = strconv.Atoi(text[at[2]:at[3]])
		if err := cmp.Or(r.Mark.UnmarshalText([]byte(text[at[4]:at[5]])), r.read(text[:at[0]])); err != nil {
			return nil, fmt.Errorf("step %d: %w", r.Step, err)
		}
		reports = append(reports, r)
		text = text[at[1]:]
	}
}

func (r *Report) read(text string) error {
	var salt, opened, none engine.Digest
	fields := map[string]*engine.Digest{
		"Key used": &r.Key, "Digest of the orders": &r.Orders, "Salt of your orders": &salt, "The seed, now opened": &opened,
		"SHA-256 of the next key": &r.Next, "SHA-256 of the seed": &r.Seed, "Digest of this step": &r.Body,
	}
	for _, m := range labelled.FindAllStringSubmatch(text, -1) {
		if err := fields[m[1]].UnmarshalText([]byte(m[2])); err != nil {
			return fmt.Errorf("%q cannot be read: %w", m[1], err)
		}
	}
	if salt != none {
		r.Salt = &salt
	}
	if opened != none {
		r.Opened = &opened
	}
	if r.Seed == none || r.Body == none || r.Next == none && opened == none || (r.Key == none) != (r.Orders == none) {
		return errors.New("one of its keys or digests is missing")
	}
	if err := r.readSecrets(text); err != nil {
		return err
	}
	if m := diceCount.FindStringSubmatch(text); m != nil {
		r.Rolled, _ = strconv.Atoi(m[1])
	}
	// Where no dice are claimed, a number in brackets may be a scenario's date.
	if r.Rolled > 0 || diceHeading.MatchString(text) {
		r.Dice = diceIn(text)
	}
	if r.Dice == nil {
		return nil
	}
	return r.CheckDice(r.Dice)
}

// readSecrets checks each opening as far as it can be without the report that promised it.
func (r *Report) readSecrets(text string) (err error) {
	for _, m := range secretLabel.FindAllStringSubmatch(text, -1) {
		secret := engine.Secret{Label: m[1]}
		err = cmp.Or(err, secret.Commitment.UnmarshalText([]byte(m[2])))
		r.Secrets = append(r.Secrets, secret)
	}
	for _, m := range openedLabel.FindAllStringSubmatch(text, -1) {
		o := engine.Opening{Label: m[1], Dice: []engine.Throw{throwOf(m[5], m[6])}}
		o.Step, _ = strconv.Atoi(m[2])
		err = cmp.Or(err, o.Key.UnmarshalText([]byte(m[3])), o.Orders.UnmarshalText([]byte(m[4])))
		err = cmp.Or(err, o.Check(engine.Proof{Orders: o.Orders, Secrets: []engine.Secret{{Label: o.Label, Commitment: o.Key.Commitment()}}}))
		r.Openings = append(r.Openings, o)
	}
	return err
}

// diceIn reads "[3 5]" as six-sided dice, and "[d10: 3 5]" as others.
func diceIn(text string) (throws []engine.Throw) {
	for _, m := range diceGroup.FindAllStringSubmatch(text, -1) {
		throws = append(throws, throwOf(cmp.Or(m[1], "6"), m[2]))
	}
	return throws
}

func throwOf(sides, faces string) (throw engine.Throw) {
	throw.Sides, _ = strconv.Atoi(sides)
	for _, digits := range strings.Fields(faces) {
		face, _ := strconv.Atoi(digits) // One too long to read is no face of any die.
		throw.Faces = append(throw.Faces, face)
	}
	return throw
}
