package i18n

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for settings, want := range map[string]Lang{
		"LANG=nl_BE.UTF-8":                     Dutch,
		"LANG=fr_BE.UTF-8":                     English,
		"LANG=nl_NL LC_MESSAGES=en_US":         English,
		"LC_MESSAGES=en_US LC_ALL=nl_NL@euro":  Dutch,
		"LANG=en_US.UTF-8 LANGUAGE=fy:nl:en":   Dutch,
		"LANG=nl_NL.UTF-8 LANGUAGE=fy":         Dutch,
		"LANG=nl_NL LANGUAGE=nl LC_ALL=C.utf8": English,
		"LANGUAGE=nl":                          Dutch,
	} {
		env := map[string]string{}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
		if got := Detect(func(name string) string { return env[name] }); got != want {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for s, want := range map[string]Lang{"nl": Dutch, "NL-be": Dutch, "Nederlands": Dutch, "en_GB.UTF-8": English} {
		if got, err := Parse(s); got != want || err != nil {
			t.Errorf("Parse(%q) = %s, %v; want %s", s, got, err, want)
		}
	}
	_, err := Parse("fr")
	if err == nil || Describe(err).NL != `onbekende taal "fr"; kies en of nl` {
		t.Errorf(`Parse("fr"): got error %v`, err)
	}
}
