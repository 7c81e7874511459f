package roster

import (
	"fmt"
	"regexp"
	"strings"
)

// vCardProperty divides a line into its name, less any group, its parameters and its value. RFC 6350 §3.3.
var vCardProperty = regexp.MustCompile(`^(?:[\w-]+\.)?([\w-]+)((?:"[^"]*"|[^:"])*):(.*)$`)

// vCardEscapes are those of RFC 6350 §3.4.
var vCardEscapes = strings.NewReplacer(`\,`, ",", `\;`, ";", `\\`, `\`, `\n`, " ", `\N`, " ")

func isVCard(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.EqualFold(first, "BEGIN:VCARD")
}

// readVCards takes each contact's name and first address from the file that Apple's and Proton's address books export.
func readVCards(text string) (sheet, error) {
	s := sheet{addressBook: true}
	lines := strings.Split(text, "\n")
	for next := 0; next < len(lines); {
		first := next
		// RFC 6350 §3.2: a line that starts with a space goes on from the one before.
		pieces := []string{lines[first]}
		for next++; next < len(lines) && strings.IndexAny(lines[next], " \t") == 0; next++ {
			pieces = append(pieces, lines[next][1:])
		}
		property := vCardProperty.FindStringSubmatch(strings.TrimSpace(strings.Join(pieces, "")))
		if property == nil {
			continue
		}
		name := strings.ToUpper(property[1])
		if name == "BEGIN" {
			s.rows = append(s.rows, row{line: first + 1, cells: map[column]string{}})
		}
		c, wanted := map[string]column{"FN": nameColumn, "EMAIL": addressColumn}[name]
		if !wanted {
			continue
		}
		if strings.Contains(strings.ToUpper(property[2]), "QUOTED-PRINTABLE") {
			return sheet{}, fmt.Errorf("line %d: it is encoded as in vCard 2.1; export the contacts as vCard 3 or later, or as CSV", first+1)
		}
		if cells := s.rows[len(s.rows)-1].cells; cells[c] == "" {
			cells[c] = strings.Join(strings.Fields(vCardEscapes.Replace(property[3])), " ")
		}
	}
	return s, nil
}
