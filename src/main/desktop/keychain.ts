import { safeStorage } from 'electron';
import type { Cipher } from '../forge/vault.ts';

export const keychain: Cipher = {
  problem: () => {
    // Without a keyring, Chromium on Linux encrypts with a password that is in its source.
    const isPlainText = process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text';
    if (!isPlainText && safeStorage.isEncryptionAvailable()) return null;
    return 'this desktop has no keyring, or it is locked. Start GNOME Keyring or KWallet, and then Espalier again';
  },
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
};
