package mailer

import (
	"regexp"
	"slices"
	"strings"
)

var (
	dateOrTime  = regexp.MustCompile(`\d{1,2}[:.h]\d\d|\b(19|20)\d\d|\d+[/.-]\d+[/.-]\d+`)
	headerLine  = regexp.MustCompile(`^\*?([\pL -]{1,24})\*?[:：]`)
	dividerLine = regexp.MustCompile(`^([_=-]{8,}|-{2,} ?[\pL ]{1,40} ?-{2,})$`)
	deviceLine  = regexp.MustCompile(`(?i)^(sent (from|with|via) |get outlook for |(von meinem .*|mit .*) gesendet|` +
		`envoyé (de|depuis) |enviado (desde|do|de) |inviato da |verzonden (met|vanaf) |skickat från )`)
	noticeLine = regexp.MustCompile(`(?i)^\W*(caution|warning|external|confidential(ity)?|disclaimer|important|notice|` +
		`this (e-?mail|message|communication)|the (information|contents?))\b.*` +
		`(outside (of )?(the|your|our) org|external sender|intended (solely|only|recipient)|received (it|this).* in error)`)
)

// typed returns the lines that the sender wrote, leaving out quotations, the
// lines that introduce them, signatures and notices added on the way.
func typed(text string) []string {
	lines := unarmour(strings.Split(text, "\n"))
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	// An unmarked quotation runs to the end, or to the last close of our frame.
	frameEnd := len(lines)
	for i, line := range lines {
		if frame(line) == closer {
			frameEnd = i
		}
	}
	var kept []string
	signature := false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch {
		case quoted(line):
			kept, signature = dropIntroduction(kept), false
		case frame(line) == closer:
			// Our letter with its top cut off cannot be told from typing.
			kept = nil
		case frame(line) == opener || headerBlock(lines[i:]) || unmarkedAttribution(lines[i:]):
			kept, signature = dropIntroduction(kept), false
			if i > frameEnd {
				return kept
			}
			i = frameEnd
		case line == "--":
			signature = true
		case !signature && !deviceLine.MatchString(line) && !noticeLine.MatchString(line):
			kept = append(kept, line)
		}
	}
	return kept
}

func quoted(line string) bool { return strings.HasPrefix(line, ">") }

func frame(line string) string {
	if !strings.Contains(line, "~~") {
		return ""
	}
	return strings.Join(strings.Fields(framePattern.FindString(line)), " ")
}

// unarmour takes off a PGP clear signature. RFC 9580 §7.
func unarmour(lines []string) []string {
	begin := slices.Index(lines, "-----BEGIN PGP SIGNED MESSAGE-----")
	end := slices.Index(lines, "-----BEGIN PGP SIGNATURE-----")
	if begin < 0 || end < begin {
		return lines
	}
	signed := lines[begin+1 : end]
	signed = signed[slices.Index(signed, "")+1:]
	for i, line := range signed {
		signed[i] = strings.TrimPrefix(line, "- ")
	}
	return append(lines[:begin], signed...)
}

// headerBlock reports whether lines start with From, Sent, To and the like, in
// any language: three labels or more, a sender first and a date among them.
func headerBlock(lines []string) bool {
	var labels []string
	addressed, dated := false, false
	for _, line := range lines[:min(len(lines), 6)] {
		m := headerLine.FindStringSubmatch(line)
		if m == nil || slices.Contains(labels, m[1]) {
			break
		}
		labels = append(labels, m[1])
		addressed = addressed || len(labels) == 1 && (addressPattern.MatchString(line) || !strings.Contains(m[1], " "))
		dated = dated || dateOrTime.MatchString(line)
	}
	return len(labels) >= 3 && addressed && dated
}

func endsInColon(line string) bool {
	return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
}

// unmarkedAttribution reports whether lines start with "On a date, an address
// wrote:" and go on with no quotation marks.
func unmarkedAttribution(lines []string) bool {
	if !endsInColon(lines[0]) || !dateOrTime.MatchString(lines[0]) || !addressPattern.MatchString(lines[0]) {
		return false
	}
	next := slices.IndexFunc(lines[1:], func(line string) bool { return line != "" })
	return next < 0 || !quoted(lines[1+next])
}

// dropIntroduction removes what a mail program put just above a quotation.
func dropIntroduction(kept []string) []string {
	n := len(kept)
	for n > 0 && (kept[n-1] == "" || dividerLine.MatchString(kept[n-1])) {
		n--
	}
	if n == 0 || !endsInColon(kept[n-1]) {
		return kept[:n]
	}
	last := kept[n-1]
	switch {
	case dateOrTime.MatchString(last):
		return kept[:n-1]
	case n > 1 && dateOrTime.MatchString(kept[n-2]) && addressPattern.MatchString(kept[n-2]+last):
		return kept[:n-2]
	case addressPattern.MatchString(last) || strings.HasSuffix(last, "wrote:"):
		return kept[:n-1]
	}
	return kept[:n]
}
