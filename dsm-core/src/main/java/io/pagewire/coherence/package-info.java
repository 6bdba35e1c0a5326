/**
 * Home-based lazy release consistency with multiple writers: state machines that are told what happened. {@code
 * Coherence} puts them together.
 *
 * <ul>
 *   <li>Pages: {@code PageTable} holds a {@code Region} for each array, in {@code Chunk}s of 64 pages.
 *   <li>Releasing: {@code Releaser} takes the {@code DirtyPages}, makes {@code Claims}, and closes an {@code Interval}
 *       through {@code DiffSender}, {@code PushSender} and {@code NoticeWriter}.
 *   <li>Acquiring: {@code Notices} passes on the {@code IntervalLog}, and {@code NoticeReader} acts on it.
 *   <li>Missing: {@code Faults} has the {@code Fetcher} ask, naming its {@code Dependencies}; {@code Home} and {@code
 *       PageServer} answer.
 *   <li>Scope consistency: {@code Scopes} at the writer, {@code Deferrals} at the reader.
 *   <li>Adapting: {@code ReadAhead}; {@code Subscriptions} and {@code PushReceiver}; {@code Migration}, whose moves a
 *       {@code Reshuffle} carries out.
 *   <li>Memory: {@code Budget} and {@code Evictor}.
 * </ul>
 */
@NullMarked
package io.pagewire.coherence;

import org.jspecify.annotations.NullMarked;
