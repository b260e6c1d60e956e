// Package flat reads the values of arguments and settings, which are scalars or lists of them.
//
// It has one rule. A value arrives as text, however it was spelled in JSON or in the environment,
// and is taken if that text has one plain reading as the type of its field.
// No error quotes the value, which may be a secret.
package flat

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Rule is what a schema demands of a value besides its type. The zero Rule demands nothing.
type Rule struct {
	Enum []string

	Minimum          *float64
	ExclusiveMinimum *float64
	Maximum          *float64

	MinLength int
	MaxLength *int
	Pattern   string

	MinItems int
	MaxItems *int
	Items    *Rule
}

// IsList reports whether field points to a list.
func IsList(field any) bool {
	return reflect.TypeOf(field).Elem().Kind() == reflect.Slice
}

// Set reads text into the scalar that field points to. After an error, the field is as it was.
func (r Rule) Set(field any, text string) error {
	return r.set(reflect.ValueOf(field).Elem(), text)
}

// SetList is Set for a list.
func (r Rule) SetList(field any, entries []string) error {
	if len(entries) < r.MinItems {
		return fmt.Errorf("must have at least %d entries, not %d", r.MinItems, len(entries))
	}
	if r.MaxItems != nil && len(entries) > *r.MaxItems {
		return fmt.Errorf("must have at most %d entries, not %d", *r.MaxItems, len(entries))
	}
	var items Rule
	if r.Items != nil {
		items = *r.Items
	}
	target := reflect.ValueOf(field).Elem()
	list := reflect.MakeSlice(target.Type(), len(entries), len(entries))
	for i, entry := range entries {
		if err := items.set(list.Index(i), entry); err != nil {
			return fmt.Errorf("entry %d %w", i+1, err)
		}
	}
	target.Set(list)
	return nil
}

func (r Rule) set(target reflect.Value, text string) error {
	text, err := r.choose(text)
	if err != nil {
		return err
	}
	switch target.Kind() {
	case reflect.Pointer:
		value := reflect.New(target.Type().Elem())
		if err := r.set(value.Elem(), text); err != nil {
			return err
		}
		target.Set(value)
		return nil
	case reflect.Bool:
		return setBoolean(target, text)
	case reflect.Int, reflect.Float64:
		return r.setNumber(target, text)
	}
	return r.setString(target, text)
}

// choose returns the value of the enum that text spells, in any letter case. Without an enum, that is text.
func (r Rule) choose(text string) (string, error) {
	if r.Enum == nil {
		return text, nil
	}
	for _, value := range r.Enum {
		if strings.EqualFold(value, strings.TrimSpace(text)) {
			return value, nil
		}
	}
	return "", fmt.Errorf("must be one of %s", strings.Join(r.Enum, ", "))
}

func setBoolean(target reflect.Value, text string) error {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "t", "yes", "y", "on", "1":
		target.SetBool(true)
	case "false", "f", "no", "n", "off", "0":
		target.SetBool(false)
	default:
		return errors.New("must be true or false")
	}
	return nil
}

func (r Rule) setNumber(target reflect.Value, text string) error {
	text = strings.TrimSpace(text)
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errTooLarge
	case err != nil || math.IsNaN(number) || math.IsInf(number, 0):
		return errors.New("must be a number")
	case r.Minimum != nil && number < *r.Minimum:
		return errors.New("must be at least " + decimal(*r.Minimum))
	case r.ExclusiveMinimum != nil && number <= *r.ExclusiveMinimum:
		return errors.New("must be more than " + decimal(*r.ExclusiveMinimum))
	case r.Maximum != nil && number > *r.Maximum:
		return errors.New("must be at most " + decimal(*r.Maximum))
	case target.Kind() == reflect.Float64:
		target.SetFloat(number)
		return nil
	case number != math.Trunc(number):
		return errors.New("must be a whole number")
	}
	// Digits come first, since a float rounds the largest integers. The float covers 10.0 and 1e3.
	for _, digits := range []string{text, decimal(number)} {
		if integer, err := strconv.Atoi(digits); err == nil {
			target.SetInt(int64(integer))
			return nil
		}
	}
	return errTooLarge
}

var errTooLarge = errors.New("is too large a number")

func decimal(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (r Rule) setString(target reflect.Value, text string) error {
	length := utf8.RuneCountInString(text)
	switch {
	case length < r.MinLength:
		return fmt.Errorf("must have at least %d characters", r.MinLength)
	case r.MaxLength != nil && length > *r.MaxLength:
		return fmt.Errorf("must have at most %d characters", *r.MaxLength)
	case r.Pattern != "" && !regexp.MustCompile(r.Pattern).MatchString(text):
		return fmt.Errorf("must match the pattern %s", r.Pattern)
	}
	target.SetString(text)
	return nil
}
