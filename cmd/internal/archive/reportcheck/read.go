package reportcheck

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
	"github.com/induna/induna/mailer/message"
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
// words, in both plain text and HTML, since those are what the player saw. A game with no dice has its hashes in the header.
func Reports(source string, letter message.Contents) ([]Report, error) {
	reports, err := readReports(source, letter.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	hidden, err := readReports(source, digestEnd.ReplaceAllString(letter.Proof, "$0\n"))
	if err != nil {
		return nil, fmt.Errorf("%s, in its header: %w", source, err)
	}
	reports = append(reports, hidden...)
	if letter.HTML == "" {
		return reports, nil
	}
	inHTML, err := readReports(source, enclosedDice(letter)+"\n"+htmlText(letter.HTML))
	if err != nil {
		return nil, fmt.Errorf("%s, in its HTML: %w", source, err)
	}
	return append(reports, inHTML...), nil
}

// enclosedDice returns the file in which a letter lists dice that are too many for its HTML, if it has one.
func enclosedDice(letter message.Contents) string {
	for _, e := range letter.Enclosures {
		if e.Name == templates.DiceFile {
			return string(e.Data)
		}
	}
	return ""
}

// htmlText gives each block of a page a line, and leaves out other people's words.
func htmlText(page string) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
		if !holdsOurWords(n) {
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

func holdsOurWords(n *html.Node) bool {
	if n.Type != html.ElementNode && n.Type != html.DocumentNode {
		return false
	}
	quoted := slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "class" && (a.Val == "quotation" || a.Val == "banner")
	})
	return !quoted && n.Data != "head" && n.Data != "blockquote"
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
	digestEnd   = regexp.MustCompile(`[0-9a-f]{64}`)
	diceCount   = regexp.MustCompile(`(?m)^Step \d+ rolled (\d{1,9}) (die|dice)`)
	diceHeading = regexp.MustCompile(`(?m)^THE DICE`)
	diceGroup   = regexp.MustCompile(`\[(?:d(\d{1,9}):)?\s*(\d[\d\s]*)\]`)
)

// readReports reads each step in some text. A step's block ends with its hash.
func readReports(source, text string) (reports []Report, err error) {
	text = othersWords.ReplaceAllString(text, "")
	for {
		at := lastLabel.FindStringSubmatchIndex(text)
		if at == nil && labelled.MatchString(text) {
			return nil, errors.New("a report's hash is missing")
		}
		if at == nil {
			return reports, nil
		}
		r := Report{Source: source}
		r.Step = number(text[at[2]:at[3]])
		if err := r.Mark.UnmarshalText([]byte(text[at[4]:at[5]])); err != nil {
			return nil, fmt.Errorf("step %d: %w", r.Step, err)
		}
		if err := r.read(text[:at[0]]); err != nil {
			return nil, fmt.Errorf("step %d: %w", r.Step, err)
		}
		reports = append(reports, r)
		text = text[at[1]:]
	}
}

// read fills in a report from the text that comes before its hash, and checks its dice.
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
	identified := r.Seed != none && r.Body != none
	commitsOrEnds := r.Next != none || opened != none
	keyHasOrders := (r.Key == none) == (r.Orders == none)
	if !identified || !commitsOrEnds || !keyHasOrders {
		return errors.New("one of its keys or digests is missing")
	}
	if err := r.readSecrets(text); err != nil {
		return err
	}
	if m := diceCount.FindStringSubmatch(text); m != nil {
		r.Rolled = number(m[1])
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
func (r *Report) readSecrets(text string) error {
	for _, m := range secretLabel.FindAllStringSubmatch(text, -1) {
		secret := engine.Secret{Label: m[1]}
		if err := secret.Commitment.UnmarshalText([]byte(m[2])); err != nil {
			return err
		}
		r.Secrets = append(r.Secrets, secret)
	}
	for _, m := range openedLabel.FindAllStringSubmatch(text, -1) {
		o := engine.Opening{Label: m[1], Step: number(m[2]), Dice: []engine.Throw{throwOf(m[5], m[6])}}
		if err := o.Key.UnmarshalText([]byte(m[3])); err != nil {
			return err
		}
		if err := o.Orders.UnmarshalText([]byte(m[4])); err != nil {
			return err
		}
		promise := engine.Secret{Label: o.Label, Commitment: o.Key.Commitment()}
		if err := o.Check(engine.Proof{Orders: o.Orders, Secrets: []engine.Secret{promise}}); err != nil {
			return err
		}
		r.Openings = append(r.Openings, o)
	}
	return nil
}

// diceIn reads "[3 5]" as six-sided dice, and "[d10: 3 5]" as others.
func diceIn(text string) (throws []engine.Throw) {
	for _, m := range diceGroup.FindAllStringSubmatch(text, -1) {
		throws = append(throws, throwOf(cmp.Or(m[1], "6"), m[2]))
	}
	return throws
}

func throwOf(sides, faces string) engine.Throw {
	throw := engine.Throw{Sides: number(sides)}
	for _, face := range strings.Fields(faces) {
		throw.Faces = append(throw.Faces, number(face))
	}
	return throw
}

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits) // Too many give the largest int, which is no face of any die.
	return n
}
