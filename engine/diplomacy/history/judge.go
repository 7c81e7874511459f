package history

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/engine/diplomacy/board"
)

// This file divides the Judge's mail into letters, and decides which of them to believe. A HISTORY is many letters in one.

// judgeLetter is one, with what the lines above it said of its game.
type judgeLetter struct {
	judge, game, variant string
	subject              string
	at                   time.Time
	lines                []line
	// ended is true if another letter follows, so that this one is known not to have been cut short.
	ended bool
}

var (
	// historyDate starts each letter within a HISTORY.
	historyDate  = regexp.MustCompile(`^Date: .*\((\d{1,11})\)$`)
	judgeBanner  = regexp.MustCompile(`^:: Judge: (\w+)(?: Game: (\S+))?(?: Variant: (\S+))?`)
	judgeSubject = regexp.MustCompile(`\b([A-Z]{4}):(\S+) - (?:[SFU]\d+[MRB]X?\.? )?(.*)`)
	namesGame    = regexp.MustCompile(`^(?:History information for game|Summary of game|The parameters for|Game|Diplomacy notice:) '([^' ]+)'`)
	namesVariant = regexp.MustCompile(`^Variant: ([\w-]+)`)

	resultsSubject = regexp.MustCompile(`(?i)\bresults$|\bdiplomacy results\b`)
	replySubject   = regexp.MustCompile(`(?i)^(re|aw|sv|antw) ?:`)
	pressSubject   = regexp.MustCompile(`(?i)(^|diplomacy )(broadcast|press|rcpt|message)\b`)
	pressStart     = regexp.MustCompile(`^(Broadcast message|Message (from|to|sent)|Press from)\b`)
)

// isPress reports whether a player may have written the letter.
func (l judgeLetter) isPress() bool {
	if found := judgeSubject.FindStringSubmatch(l.subject); found != nil {
		return pressSubject.MatchString(found[3])
	}
	return pressSubject.MatchString(l.subject)
}

// mayHaveResults is true of a text with no subject, which somebody has saved for the results in it.
func (l judgeLetter) mayHaveResults() bool {
	return l.subject == "" || resultsSubject.MatchString(l.subject) && !replySubject.MatchString(l.subject)
}

// note takes in what a line says of the letter's game.
func (l *judgeLetter) note(text string) {
	if found := judgeBanner.FindStringSubmatch(text); found != nil {
		l.judge = found[1]
		l.nameGame(found[2])
		l.variant = cmp.Or(found[3], l.variant)
	} else if found := namesGame.FindStringSubmatch(text); found != nil {
		l.nameGame(found[1])
	} else if found := namesVariant.FindStringSubmatch(text); found != nil {
		l.variant = found[1]
	}
}

// nameGame forgets the variant of any other game that the text was about before.
func (l *judgeLetter) nameGame(name string) {
	name = strings.ToLower(name)
	if differ(name, l.game) {
		l.variant = ""
	}
	l.game = cmp.Or(name, l.game)
}

func (l *judgeLetter) setSubject(subject string) {
	l.subject = subject
	l.note(subject)
	if found := judgeSubject.FindStringSubmatch(subject); found != nil {
		l.judge = found[1]
		l.nameGame(found[2])
	}
}

// judgeDivider takes a text's lines one by one.
type judgeDivider struct {
	letters []judgeLetter
	current judgeLetter
	// inHeader is true until a letter's first empty line, and inPress from where a player's own words start.
	inHeader, inPress bool
	// inHistory is true within one. Press is one of its letters, and ends where the next starts.
	inHistory bool
}

// begin starts a letter, which is about the same game until it says otherwise.
func (d *judgeDivider) begin(ended bool) {
	d.current.ended = ended
	d.letters = append(d.letters, d.current)
	d.current = judgeLetter{judge: d.current.judge, game: d.current.game, variant: d.current.variant}
	d.inPress = false
}

func (d *judgeDivider) add(l line) {
	trusted := d.inHistory || !d.inPress
	if found := historyDate.FindStringSubmatch(l.text); found != nil && trusted {
		d.begin(true)
		seconds, _ := strconv.ParseInt(found[1], 10, 64) // It is all digits.
		d.current.at = time.Unix(seconds, 0).UTC()
		d.inHeader = true
		d.inHistory = true
		return
	}
	subject, isSubject := strings.CutPrefix(l.text, "Subject: ")
	switch {
	case strings.HasPrefix(l.text, "---- History terminated") && trusted:
		d.begin(false)
		d.inHistory = false
	case isSubject && d.current.subject == "":
		d.takeSubject(subject)
	case isSubject && !d.inPress && !d.inHistory:
		// Several letters have been saved one after another.
		d.begin(true)
		d.takeSubject(subject)
	case d.inHeader && strings.HasPrefix(l.text, "Date: "):
		d.current.at = letterDate(l.text)
	case d.inPress || pressStart.MatchString(l.text):
		d.inPress = true
	default:
		d.addToBody(l)
	}
}

// zoneName is an older letter's, which is taken for UTC.
var zoneName = regexp.MustCompile(`(:\d\d) [A-Z]+\b`)

// dateField is as RFC 5322 §3.3 has it.
var dateField = regexp.MustCompile(`\d{1,2} \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}`)

// letterDate is zero if a header's cannot be read.
func letterDate(field string) time.Time {
	at, _ := time.Parse("2 Jan 2006 15:04:05 -0700", dateField.FindString(zoneName.ReplaceAllString(field, "$1 +0000")))
	return at.UTC()
}

func (d *judgeDivider) takeSubject(subject string) {
	d.current.setSubject(subject)
	d.inPress = d.current.isPress()
}

func (d *judgeDivider) addToBody(l line) {
	d.inHeader = d.inHeader && l.text != ""
	if strings.HasPrefix(l.text, ":: Judge:") && d.hasBody() {
		d.begin(true)
	}
	// A long list of lines that start in any other way is passed over quickly.
	if l.text != "" && strings.ContainsRune(":HSTGV", rune(l.text[0])) {
		d.current.note(l.text)
	}
	d.current.lines = append(d.current.lines, l)
}

// hasBody reports whether the letter has had a banner of its own already.
func (d *judgeDivider) hasBody() bool {
	for _, l := range d.current.lines {
		if strings.HasPrefix(l.text, ":: Judge:") {
			return true
		}
	}
	return false
}

func divideJudgeMail(text string) []judgeLetter {
	d := judgeDivider{inHeader: true}
	for _, l := range linesOf(text) {
		d.add(l)
	}
	d.begin(false)
	return d.letters
}

// readJudge returns a Text for each letter that says anything of a game.
func readJudge(text string, given *board.Board) (found []Text, err error) {
	for _, letter := range divideJudgeMail(text) {
		if !tellsOfGame(letter) {
			continue
		}
		t, err := readJudgeLetter(letter, given)
		if err != nil {
			return nil, err
		}
		t.tidy()
		found = append(found, t)
	}
	return found, nil
}

func readJudgeLetter(letter judgeLetter, given *board.Board) (Text, error) {
	read := func(n *names) (Text, error) {
		r := judgeReader{names: n, letter: letter, rest: letter.lines}
		r.Game = Game{Source: Judge, Judge: letter.judge, Board: n.saved}
		r.Name = letter.game
		r.At = letter.at
		if err := r.read(); err != nil {
			return Text{}, err
		}
		if r.Name == "" {
			return Text{}, letter.lines[0].mistake(errors.New("the letter does not name its game"))
		}
		r.Key = "judge " + r.Name
		return r.Text, nil
	}
	if given == nil && letter.variant == "" {
		return onAnyBoard(read)
	}
	n, err := boardFor(letter.variant, given)
	if err != nil {
		return Text{}, letter.lines[0].mistake(err)
	}
	return read(n)
}
