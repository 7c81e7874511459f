package admin

import (
	"strings"
	"testing"
)

func TestANameMayComeWithAnAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"anne@example.org": "", "Anne <anne@example.org>": "Anne", `"Smith, Anne" <anne@example.org>`: "Smith, Anne",
		"Smith, Anne (Mrs) <anne@example.org>": "Smith, Anne (Mrs)", "anne@example.org <anne@example.org>": "", "Zoë <anne@example.org>": "Zoë",
		"bob@example.org <anne@example.org>": "refused", strings.Repeat("n", 61) + " <anne@example.org>": "refused", "a\nb <anne@example.org>": "refused",
	} {
		p, err := parseContact(typed)
		name, address := p.name, p.address
		if err != nil && want != "refused" || err == nil && (name != want || address != "anne@example.org") {
			t.Errorf("%q gave %q, %q, %v", typed, name, address, err)
		}
	}
}
