package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/templates"
)

// What follows has moved to the package reportcheck, which imports this one and so cannot be forwarded to.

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
func Reports(source string, letter message.Contents) ([]Report, error) {
	forms := []string{letter.Text}
	if letter.HTML != "" {
		var enclosed string
		if i := slices.IndexFunc(letter.Enclosures, func(e message.Enclosure) bool { return e.Name == templates.DiceFile }); i >= 0 {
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

// Comparison is how much some reports proved.
type Comparison struct {
	// Steps and Dice count those that the reports show, each once.
	Steps, Dice int
	// Unlinked are the steps that have nothing before them to be checked against.
	Unlinked []int
	// Resumed are those of the reports' steps that took up a new seed.
	Resumed []int
	// Matched counts the steps that a record has too.
	Matched int
	// Proved counts the secret rolls that were opened, and found to be as promised.
	Proved int
	// Opened is true if the keys were checked against the seed.
	Opened bool
}

// Compare checks that reports tell one history, with each other and with any
// verified records, and that each step kept the promises of the one before.
func Compare(reports []Report, records map[string]Record) (c Comparison, err error) {
	if err := checkAbandoned(reports, records); err != nil {
		return c, err
	}
	steps := map[int]Report{}
	shown := map[int]int{}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		if err := addRecord(steps, name, records[name], reports); err != nil {
			return c, err
		}
	}
	recorded := len(steps)
	for _, r := range reports {
		if err := add(steps, r); err != nil {
			return c, err
		}
		if _, counted := shown[r.Step]; r.Dice != nil {
			shown[r.Step] = r.Rolled
		} else if !counted {
			shown[r.Step] = 0
		}
	}
	var before *Report
	for _, step := range slices.Sorted(maps.Keys(steps)) {
		r := steps[step]
		linked, err := r.follows(before)
		if err != nil {
			return c, fmt.Errorf("%s: step %d: %w", r.Source, step, err)
		}
		before = &r
		if !linked {
			c.Unlinked = append(c.Unlinked, step)
		}
		if dice, ok := shown[step]; ok {
			c.Steps = c.Steps + 1
			c.Dice = c.Dice + dice
			if step < recorded {
				c.Matched++
			}
			if r.Resumed() {
				c.Resumed = append(c.Resumed, step)
			}
		}
	}
	c.Proved, err = checkProved(reports, steps)
	if err != nil {
		return c, err
	}
	c.Opened, err = checkOpened(reports)
	return c, err
}

// checkProved holds each secret roll that a report opens to the step that promised it, if that is known.
func checkProved(reports []Report, steps map[int]Report) (int, error) {
	proved := map[string]bool{}
	for _, r := range reports {
		for _, o := range r.Openings {
			then, known := steps[o.Step]
			if !known {
				continue
			} else if err := o.Check(then.Proof); err != nil {
				return 0, fmt.Errorf("%s: step %d: by %s, %w", r.Source, r.Step, then.Source, err)
			}
			proved[fmt.Sprint(o.Step, o.Label)] = true
		}
	}
	return len(proved), nil
}

// checkAbandoned names reports of steps that a resumption undid. That was done openly, but it is a change of history.
func checkAbandoned(reports []Report, records map[string]Record) error {
	var proofs []engine.Proof
	for _, r := range records {
		for _, e := range r.Entries {
			if e.Proof != nil {
				proofs = append(proofs, *e.Proof)
			}
		}
	}
	for _, r := range reports {
		proofs = append(proofs, r.Proof)
	}
	for _, resumed := range proofs {
		if !resumed.Resumed() {
			continue
		}
		var sources []string
		for _, r := range reports {
			earlier := slices.ContainsFunc(proofs, func(p engine.Proof) bool { return p.Step < resumed.Step && p.Seed == r.Seed })
			if earlier && r.Step >= resumed.Step && !slices.Contains(sources, r.Source) {
				sources = append(sources, r.Source)
			}
		}
		if sources != nil {
			return fmt.Errorf("the host resumed the game at step %d, and so gave up the play that these show; leave them out to check the rest:\n  %s",
				resumed.Step, strings.Join(sources, "\n  "))
		}
	}
	return nil
}

func addRecord(steps map[int]Report, name string, r Record, reports []Report) error {
	var entries []Entry
	for _, e := range r.Entries {
		if e.Proof == nil {
			continue
		}
		entries = append(entries, e)
		if err := add(steps, Report{Source: name, Audit: engine.Audit{Proof: *e.Proof, Body: e.Body(), Mark: e.Hash}}); err != nil {
			return err
		}
	}
	for _, report := range reports {
		switch {
		case report.Step >= len(entries) && r.Status.Over():
			return fmt.Errorf("%s shows step %d, and %s ends the game at step %d", report.Source, report.Step, name, len(entries)-1)
		case report.Step >= len(entries) || report.Salt == nil:
		case entries[report.Step].Hash != report.Mark || entries[report.Step].Orders == nil:
		case engine.OrdersDigest(*report.Salt, entries[report.Step].Orders) != report.Orders:
			return fmt.Errorf("%s: step %d: its salt does not give the digest of the orders in %s", report.Source, report.Step, name)
		}
	}
	return nil
}

// add keeps the first account of each step, and holds the others to it.
func add(steps map[int]Report, r Report) error {
	first, known := steps[r.Step]
	if !known {
		first = r
	}
	// A game's last report promises no next key.
	if first.Next == (engine.Digest{}) {
		first.Next = r.Next
	}
	steps[r.Step] = first
	var what string
	switch {
	case r.Seed != first.Seed:
		what = "seed, so they are of different games or the game was rolled again"
	case r.Key != first.Key:
		what = "key"
	case r.Orders != first.Orders:
		what = "orders"
	case r.Rolled != first.Rolled:
		what = "number of dice"
	case r.Next != first.Next && r.Next != (engine.Digest{}):
		what = "next key"
	case r.Body != first.Body || r.Mark != first.Mark:
		what = "hash, so the history has been rewritten"
	default:
		return nil
	}
	return fmt.Errorf("step %d: %s and %s differ in the %s", r.Step, r.Source, first.Source, what)
}

// follows checks a step against the last one known before it, and reports whether that was the very last.
func (r Report) follows(before *Report) (linked bool, err error) {
	var previous engine.Digest
	linked = r.Step == 0
	if before != nil && before.Step == r.Step-1 {
		previous = before.Mark
		linked = true
	}
	switch keyed := r.Key != (engine.Digest{}); {
	case before != nil && keyed && r.Seed != before.Seed:
		return false, fmt.Errorf("it has another seed than %s, so they are of different games, or the report of a resumption is left out", before.Source)
	case !linked:
	case keyed && (before == nil || r.Key.Commitment() != before.Next):
		return false, fmt.Errorf("its key is not the one promised at step %d", r.Step-1)
	case r.Mark != engine.Link(previous, r.Body):
		return false, errors.New("its hash does not follow from the step before, so the history has been rewritten")
	}
	return linked, nil
}

func checkOpened(reports []Report) (opened bool, err error) {
	for _, last := range reports {
		if last.Opened == nil {
			continue
		}
		opened = true
		for _, r := range reports {
			if r.Step > last.Step {
				return true, fmt.Errorf("%s shows step %d, after %s opened the seed", r.Source, r.Step, last.Source)
			} else if r.Seed != last.Seed {
				continue
			}
			if err := r.CheckSeed(*last.Opened); err != nil {
				return true, fmt.Errorf("%s: step %d: by the seed in %s, %w", r.Source, r.Step, last.Source, err)
			}
		}
	}
	return opened, nil
}

//go:fix inline
func (r Record) Discreet() Record { return r.Redacted() }

//go:fix inline
func (e Entry) Hosts() bool { return e.ByHost() }
