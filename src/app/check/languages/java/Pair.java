package javafx.util;

import java.util.AbstractMap;

/** Stands in for JavaFX's class, which LeetCode supplies and a JDK does not. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
