package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/tomlfile"
)

// Use is what one of a program's files is for.
type Use int

// The uses.
const (
	// InWorld is any file that the engine file does not name. It is there again next turn.
	InWorld Use = iota
	// Spent is for orders, and for what was written for a position that no seat holds. It is kept nowhere.
	Spent
	// Report and Turnsheet go to one seat, News to all of them, and MasterReport to the master.
	Report
	Turnsheet
	News
	MasterReport
	// OutSign says that a seat has been eliminated, and OverSign that the campaign has ended.
	OutSign
	OverSign
)

// Claim is what a file's name says about it.
type Claim struct {
	Use Use
	// ID is what the program calls the position that it concerns, if any.
	ID string
	// Turn is the number in its name, or 0.
	Turn int
}

// filePattern is the name of some files, in which {seat}, {turn} and * stand for the parts that vary.
type filePattern struct {
	use        Use
	expression *regexp.Regexp
}

var (
	patternPart = regexp.MustCompile(`\{seat(?::0\d)?\}|\{turn\}|\*`)
	seatPart    = regexp.MustCompile(`\{seat(?::0(\d))?\}`)
	// runTogether matches a pattern in which a seat's name could not be told from what is beside it.
	runTogether = regexp.MustCompile(`\{seat[^}]*\}(?:[^./]*\*|\d*\{turn\})|(?:\*[^./]*|\{turn\}\d*)\{seat`)
)

func (e *Engine) compilePatterns(f *tomlfile.File) {
	add := func(key string, use Use, perSeat bool, patterns ...string) {
		for _, pattern := range patterns {
			if !f.Has(key) {
				continue
			}
			if err := checkPattern(pattern, perSeat); err != nil {
				f.Fault(tomlfile.Path{key}, "%q in %s %v", pattern, key, err)
				continue
			}
			e.patterns = append(e.patterns, filePattern{use: use, expression: compilePattern(pattern)})
		}
	}
	// Where two patterns fit a name, the earlier has it. So nothing of the master's is a seat's, and nothing of a seat's is news.
	add("master", MasterReport, false, e.Master...)
	add("over", OverSign, false, e.Over)
	add("turnsheet", Turnsheet, true, e.Turnsheet)
	add("reports", Report, true, e.Reports...)
	add("orders", Spent, true, e.Orders)
	add("join", Spent, true, e.Join)
	add("out", OutSign, true, e.Out)
	add("news", News, false, e.News...)

	for key, pattern := range map[string]string{"orders": e.Orders, "join": e.Join} {
		if strings.Contains(pattern, "*") {
			f.Fault(tomlfile.Path{key}, "%s names one file for each seat, so it cannot have a *", key)
		}
	}
	if f.Has("reports") && len(e.Reports) == 0 {
		f.Fault(tomlfile.Path{"reports"}, "reports needs at least one name")
	}
}

func checkPattern(pattern string, perSeat bool) error {
	seats := len(seatPart.FindAllString(pattern, -1))
	switch {
	case !fs.ValidPath(pattern) || strings.Contains(pattern, `\`):
		return errors.New("must be the name of a file within the world, with / between folders")
	case strings.ContainsAny(patternPart.ReplaceAllString(pattern, ""), "{}"):
		return errors.New("can have only {seat}, {seat:02} and {turn} in braces")
	case perSeat && seats != 1:
		return errors.New("must have {seat} in it once, so that no two seats share a file")
	case !perSeat && seats != 0:
		return errors.New("is not for one seat, so it cannot have {seat}")
	case runTogether.MatchString(pattern):
		return errors.New("needs a dot between {seat} and the next part that varies, or one seat's file could pass for another's")
	}
	return nil
}

func compilePattern(pattern string) *regexp.Regexp {
	expression := "^"
	literals := patternPart.Split(pattern, -1)
	for i, part := range patternPart.FindAllString(pattern, -1) {
		expression += regexp.QuoteMeta(literals[i])
		switch part {
		case "*":
			expression += `[^/]*`
		case "{turn}":
			expression += `(?P<turn>\d{1,9})`
		default:
			expression += `(?P<seat>` + seatLetters + `)`
		}
	}
	return regexp.MustCompile(expression + regexp.QuoteMeta(literals[len(literals)-1]) + "$")
}

func (p filePattern) part(match []string, name string) string {
	if i := p.expression.SubexpIndex(name); i >= 0 {
		return match[i]
	}
	return ""
}

// Numbered reports whether the program knows its positions by numbers, which it pads with zeros.
func (e *Engine) Numbered() bool { return strings.Contains(e.Orders, "{seat:") }

// ID is what the program calls the position that has some name. To a Numbered one, 1 and 01 are the same.
func (e *Engine) ID(name string) string {
	if e.Numbered() && spelling.IsNumber(name) {
		return cmp.Or(strings.TrimLeft(name, "0"), "0")
	}
	return name
}

// Claim says what a file is for, given which positions have seats. It fails if the file could be two seats'.
func (e *Engine) Claim(name string, seated func(id string) bool) (Claim, error) {
	var claim Claim
	for _, p := range e.patterns {
		match := p.expression.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		found := Claim{Use: p.use, ID: e.ID(p.part(match, "seat")), Turn: wholeNumber(p.part(match, "turn"))}
		if found.ID != "" && !seated(found.ID) {
			// With a name that is no number, it is more likely a part of the program, such as report.py.
			if claim.Use == InWorld && spelling.IsNumber(found.ID) {
				claim.Use = Spent
			}
			continue
		}
		switch {
		case claim.Use == InWorld, claim.Use == Spent && claim.ID == "" && found.ID != "":
			claim = found
		case claim.ID != "" && found.ID != "" && claim.ID != found.ID:
			return Claim{}, fmt.Errorf("by the engine file, %q could be for the seat %s or the seat %s", name, claim.ID, found.ID)
		}
	}
	return claim, nil
}

// FileName fills in a pattern that names one file.
func FileName(pattern, id string, turn int) string {
	name := seatPart.ReplaceAllStringFunc(pattern, func(part string) string {
		width := wholeNumber(seatPart.FindStringSubmatch(part)[1])
		return strings.Repeat("0", max(0, width-len(id))) + id
	})
	return strings.ReplaceAll(name, "{turn}", strconv.Itoa(turn))
}

// CheckID refuses a position that the program could not tell from something else.
func (e *Engine) CheckID(id string) error {
	if e.Numbered() && !spelling.IsNumber(id) {
		return fmt.Errorf("the seats of %s are numbers, and %q is not one", e.Title, id)
	}
	for _, pattern := range e.Reports {
		name := strings.ReplaceAll(FileName(pattern, id, 1), "*", "")
		claim, err := e.Claim(name, func(other string) bool { return other == id })
		if err != nil {
			return err
		}
		if claim.Use == MasterReport {
			return fmt.Errorf("%s cannot be a seat, since %s is the master's report", id, name)
		}
	}
	return nil
}
