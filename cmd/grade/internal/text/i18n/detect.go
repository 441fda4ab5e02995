package i18n

import (
	"cmp"
	"strings"
)

// Parse returns the language that s names, as people and locales write it: "nl", "Dutch",
// "nl_BE.UTF-8" or "en-GB". For any other language it returns English and an error.
func Parse(s string) (Lang, error) {
	if l, ok := fromLocale(s); ok {
		return l, nil
	}
	return English, Errorf("unknown language %q; choose en or nl", "onbekende taal %q; kies en of nl", s)
}

// Detect returns the user's language by the rules of gettext: LC_ALL,
// LC_MESSAGES or LANG names the locale, and unless that is C, LANGUAGE lists
// languages to prefer. If none is set, Windows is asked for its display language.
// For a language that messages don't exist in, the result is English.
func Detect(getenv func(string) string) Lang {
	locale := cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))
	if name, _, _ := strings.Cut(locale, "."); name == "C" || name == "POSIX" {
		return English
	}

	preferred := append(strings.Split(getenv("LANGUAGE"), ":"), locale)
	if locale == "" {
		preferred = append(preferred, systemLanguages()...)
	}
	for _, language := range preferred {
		if l, ok := fromLocale(language); ok {
			return l
		}
	}
	return English
}

func fromLocale(locale string) (Lang, bool) {
	name := strings.ToLower(strings.TrimSpace(locale))
	if i := strings.IndexAny(name, "_-.@"); i >= 0 {
		name = name[:i]
	}
	switch name {
	case "en", "english", "engels":
		return English, true
	case "nl", "dutch", "nederlands":
		return Dutch, true
	}
	return "", false
}
