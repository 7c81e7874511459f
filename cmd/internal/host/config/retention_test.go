package config

import (
	"strings"
	"testing"
)

func TestATimeToKeepMailThatCannotBeReadIsNamed(t *testing.T) {
	for _, setting := range []string{"keep_sent = '-1d'", "keep_history = 'a year'", "keep_history = '6m0'"} {
		_, err := parse("[mailbox]\n"+setting, "")
		name, _, _ := strings.Cut(setting, " ")
		if err == nil || !strings.Contains(err.Error(), "mailbox."+name) || !strings.Contains(err.Error(), `"forever"`) {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}

func TestMonthsOfHistoryAreNotTakenForMinutes(t *testing.T) {
	_, err := parse("[mailbox]\nkeep_history = '12m'", "")
	if err == nil || !strings.Contains(err.Error(), `"365d"`) {
		t.Errorf("it gave %v", err)
	}
}
