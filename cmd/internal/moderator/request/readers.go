package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// colours are the words that ask for grey press, or for white. On the Judge, a minus turns one into the other.
var colours = map[string]bool{"grey": true, "gray": true, "anonymous": true, "white": false, "signed": false}

var (
	pressVerb  = regexp.MustCompile(`(?i)^[^\pL]*(press|broadcast)[*_"']*`)
	colourWord = regexp.MustCompile(`(?i)(?:^|[\s,])[(\[]?([+-]?)(grey|gray|anonymous|white|signed)[)\]]?\.?(?:$|[\s,])`)
)

// readHeading reads all that comes before a press's words. It reports false after refusing it.
func (r *parser) readHeading(line int, head string) (p Press, ok bool) {
	head = spelling.Plain(head)
	readers, asked := r.takeColours(pressVerb.ReplaceAllString(head, ""))
	if isBroadcast(spelling.Words(head)) {
		readers = "all " + readers
	}
	p.Grey = r.seat.press == store.Grey
	if asked != nil {
		p.Grey = asked[0]
	}
	switch {
	case r.seat.press == store.NoPress:
		r.refuseAlone(line, "", "This is a no-press game, so nothing can be sent to the other players until it is over.")
	case spelling.Mentions(head, "FAKE"):
		r.refuseAlone(line, "", "Press cannot be faked here.")
	case slices.Contains(asked, !p.Grey):
		r.refuseAlone(line, "", "This asks for both grey press and white.")
	case p.Grey && r.seat.press == store.White:
		r.refuseAlone(line, "", "Press in this game is white, so it is always signed.")
	case !p.Grey && r.seat.press == store.Grey:
		r.refuseAlone(line, "", "Press in this game is grey, so it is never signed.")
	case !p.Grey && asksForGrey.MatchString(r.firstWords(line)):
		r.refuseAlone(line, "", "This press would be signed, but its first word seems to ask for grey. Put GREY on the PRESS line, before any colon.")
	case r.hasSecondHeading(line):
		r.refuseAlone(line, "", "A part of this press seems to be meant for someone else. Start a new PRESS, on a line of its own, for each list of readers.")
	case r.readersRunOn(line):
		r.refuseAlone(line, "", "The first words of this press read like more of its list of readers. Put the whole list on the PRESS line, before any colon.")
	default:
		p.To, p.Open = r.readReaders(line, readers)
		if p.To != nil && r.seat.publicPress && len(p.To) < len(r.seat.others) {
			r.refuseAlone(line, "", "Press in this game can go only to all. Start it with BROADCAST, or PRESS all:")
			return p, false
		}
	}
	return p, p.To != nil
}

// takeColours takes them out of a heading, and says of each whether it asks for grey.
func (r *parser) takeColours(head string) (rest string, grey []bool) {
	for {
		at := colourWord.FindStringSubmatchIndex(head)
		if at == nil {
			return rest + head, grey
		}
		word := strings.ToLower(head[at[4]:at[5]])
		if slices.Contains(r.seat.others, engine.Role(word)) {
			rest += head[:at[1]]
		} else {
			rest += head[:at[0]] + " "
			grey = append(grey, colours[word] != (head[at[2]:at[3]] == "-"))
		}
		head = head[at[1]:]
	}
}

func (r *parser) otherNames() *spelling.Names {
	var names spelling.Names
	for _, role := range r.seat.others {
		names.Add(string(role), string(role)+"s")
	}
	return &names
}

// readerList is the readers of a press or a file, as they were written.
type readerList struct {
	// all is true if it says so, but if it says that the names are those left out, and to if it has that word.
	all, but, to bool
	// named are the other words, and minus those of them that had a minus sign.
	named, minus []string
}

var (
	readerSeparator = regexp.MustCompile(`[\s,;&+/]+`)
	readerName      = regexp.MustCompile(`^[\pL\pN][\pL\pN']*$`)
	// These could turn the meaning of the name after them, and one may also start a seat's name.
	negations = []string{"no", "not", "non", "never", "minus", "less", "without", "bar", "but", "except", "excluding"}
)

// parseReaders returns the first word or sign that it cannot be sure of, if there is one.
func parseReaders(text string, names *spelling.Names) (list readerList, doubtful string) {
	for _, word := range readerSeparator.Split(text, -1) {
		word = strings.TrimRight(strings.Trim(word, `"'*_@`), ".")
		name, minus := strings.CutPrefix(word, "-")
		keyword := strings.ToLower(word)
		switch {
		case word == "":
		case isSeatName(name, names) && minus:
			list.minus = append(list.minus, name)
		case isSeatName(name, names):
			list.named = append(list.named, name)
		case keyword == "to" && !list.but:
			list.to = true
		case keyword == "the" || keyword == "and" || keyword == "for" && list.but:
		case keyword == "all" || keyword == "everyone" || keyword == "everybody":
			list.all = true
		case (keyword == "but" || keyword == "except") && list.all && !list.but && list.named == nil:
			list.but = true
		case keyword == "to" || slices.Contains(negations, keyword) || !readerName.MatchString(name):
			return list, word
		case minus:
			list.minus = append(list.minus, name)
		default:
			list.named = append(list.named, name)
		}
	}
	return list, ""
}

// isSeatName is true of a seat's name in full. Any sign in the word must be the name's own.
func isSeatName(word string, names *spelling.Names) bool {
	_, exact := names.Exact(word)
	return exact && (readerName.MatchString(word) || slices.Contains(names.All(), strings.ToLower(word)))
}

// readReaders reads who a press or a file is for. It returns nil after refusing them, as it does at any doubt.
func (r *parser) readReaders(line int, text string) (to []engine.Role, all bool) {
	names := r.otherNames()
	list, doubtful := parseReaders(text, names)
	const forms = "Name the readers with commas between, or write ALL, or ALL BUT and those who are not to get it."
	switch {
	case doubtful != "":
		r.refuseAlone(line, "", "%q leaves it in doubt who this is for. %s Any message goes after a colon.", doubtful, forms)
		return nil, false
	case list.minus != nil && (list.named != nil || list.but):
		r.refuseAlone(line, "", "A minus sign means everyone but that player, so it cannot stand beside other names or BUT. %s", forms)
		return nil, false
	case list.minus != nil:
		list = readerList{all: true, but: true, named: list.minus}
	}
	// Beside a name, or with no TO, "re" and "at" are more likely words than initials.
	together := len(list.named) == 1 && (list.to || list.all || !strings.Contains(r.pieces[line].Text, ":"))
	var named []engine.Role
	for _, word := range list.named {
		roles := r.recipients(line, word, names, named, together)
		if roles == nil {
			return nil, false
		}
		named = append(named, roles...)
	}
	to = slices.DeleteFunc(slices.Clone(r.seat.others), func(role engine.Role) bool { return slices.Contains(named, role) == list.but })
	switch {
	case list.all && list.but == (named == nil):
		r.refuseAlone(line, "", "Press goes to some players, to all, or to ALL BUT some.")
	case list.all && !list.but, named == nil && len(r.seat.others) == 1:
		return r.seat.others, list.all
	case len(to) == 0:
		r.refuseAlone(line, "", "Say who this is for: %s, or all.", strings.Join(names.All(), ", "))
	default:
		return to, false
	}
	return nil, false
}

// recipients reads one word as the start of a role's name, or as several initials. It returns nil after refusing it.
func (r *parser) recipients(line int, word string, names *spelling.Names, before []engine.Role, together bool) []engine.Role {
	matches := names.Match(word)
	initials := command.Initials(word, append(slices.Clip(r.seat.others), r.seat.role))
	if !together && len(initials) > 1 {
		initials = nil
	}
	_, exact := names.Exact(word)
	// Initials are the Judge's, which has no colon. A word that is read too widely would give a secret away.
	judge := !strings.Contains(r.pieces[line].Text, ":") && !slices.Contains(initials, r.seat.role)
	switch twoWays := len(matches) == 1 && len(initials) > 1 && !exact && judge; {
	case twoWays && len(initials) > 2:
		r.refuseAlone(line, "", "%q could be %s, or the initials of %s. Write the name in full, or put spaces between the initials.",
			word, r.seat.others[matches[0]], spelling.List(initials, "and"))
	case len(matches) == 1 && !twoWays:
		return []engine.Role{r.seat.others[matches[0]]}
	case initials != nil && !slices.Equal(initials, []engine.Role{r.seat.role}):
		return initials
	case strings.EqualFold(word, "m") || strings.EqualFold(word, "master"):
		r.refuseAlone(line, "", "To write to the master, send APPEAL, a colon and your message.")
	default:
		r.refuseRecipient(line, word, names, before)
	}
	return nil
}

func (r *parser) refuseRecipient(line int, word string, names *spelling.Names, before []engine.Role) {
	_, text, colon := strings.Cut(r.pieces[line].Text, ":")
	if !colon && before != nil {
		_, text, _ = strings.Cut(r.pieces[line].Text, " "+word)
		r.refuseAlone(line, "PRESS "+string(before[0])+": "+word+text, "A colon must come between the player and the message.")
		return
	}
	suggestion := ""
	if near, ok := names.Nearest(word); ok && colon {
		suggestion = "PRESS " + near + ":" + text
	} else if len(r.seat.others) == 1 && colon {
		suggestion = "PRESS " + string(r.seat.others[0]) + ":" + text
	}
	r.refuseAlone(line, suggestion, "%q does not name one other player. Press can go to: %s.", word, strings.Join(names.All(), ", "))
}
