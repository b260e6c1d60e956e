package fake

import (
	"io"
	"time"
)

// A Script is the steps that answer one request. After the last, the server closes in
// good order, with close_notify under TLS.
type Script []Step

// A Step is one action of a script. Its error ends the script.
type Step func(*connection) error

// Send writes data as it is.
func Send(data string) Step {
	return func(c *connection) error {
		c.sending(data)
		_, err := io.WriteString(c.stream, data)
		return err
	}
}

// Delay is silent for d.
func Delay(d time.Duration) Step {
	return func(c *connection) error { return await(c, time.After(d)) }
}

// Await is silent until gate is closed, which orders events without a clock.
func Await(gate <-chan struct{}) Step {
	return func(c *connection) error { return await(c, gate) }
}

// HoldOpen is silent until the server closes or the client resets the connection.
func HoldOpen() Step {
	return Await(nil)
}

func await[Event any](c *connection, event <-chan Event) error {
	select {
	case <-event:
		return nil
	case <-c.ctx.Done():
		return c.ctx.Err()
	}
}

// Drip writes data one byte at a time, with a gap after each.
func Drip(data string, gap time.Duration) Step {
	return func(c *connection) error {
		for i := range len(data) {
			if err := sendThenWait(c, data[i:i+1], gap); err != nil {
				return err
			}
		}
		return nil
	}
}

// Endless writes data again and again, with a gap after each, until the client hangs up.
func Endless(data string, gap time.Duration) Step {
	return func(c *connection) error {
		for {
			if err := sendThenWait(c, data, gap); err != nil {
				return err
			}
		}
	}
}

func sendThenWait(c *connection, data string, gap time.Duration) error {
	if err := Send(data)(c); err != nil {
		return err
	}
	return Delay(gap)(c)
}

// Reset aborts the connection with a TCP reset. A reset may discard data that the
// client has not read yet; a Delay before it gives the client time.
func Reset() Step {
	return func(c *connection) error {
		c.ending("reset the connection")
		if err := c.tcp.SetLinger(0); err != nil {
			return err
		}
		return NoCloseNotify()(c)
	}
}

// NoCloseNotify closes the TCP connection underneath TLS.
func NoCloseNotify() Step {
	return func(c *connection) error {
		c.sending("")
		c.ending("closed without close_notify")
		return c.tcp.Close()
	}
}

// CutInsideRecord closes the TCP connection after half of a TLS record, which no complete reply does.
func CutInsideRecord() Step {
	return func(c *connection) error {
		const applicationData, length = 23, 100
		c.ending("closed inside a TLS record")
		if _, err := c.tcp.Write(append([]byte{applicationData, 3, 3, 0, length}, make([]byte, length/2)...)); err != nil {
			return err
		}
		return NoCloseNotify()(c)
	}
}
